// EXERCISE: Snell's law, sin(out) = eta * sin(in).
//
// D is the unit direction that the ray travels in. N is the unit normal, turned to face the ray,
// so dot(D, N) < 0. eta is the index of what the ray leaves over the index of what it enters.
// Return the unit direction that it goes on in, or vec3(0.0) past the critical angle.
//
// GLSL has a `refract` that does this. The point is to write it yourself.
vec3 refraction(vec3 D, vec3 N, float eta) {
    float c = -dot(D, N), k = 1.0 - eta * eta * (1.0 - c * c);
    return k <= 0.0 ? vec3(0.0) : eta * D + (eta * c - sqrt(k)) * N;
}
