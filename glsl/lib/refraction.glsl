// Snell's law: sin(out) = eta * sin(in), where eta = n_in / n_out, as in GLSL's own `refract`.
// D is the ray's unit direction, and dot(D, N) < 0. Past the critical angle there is no way
// through, and the result is zero.
vec3 refraction(vec3 D, vec3 N, float eta) {
    float cos_in = -dot(D, N);
    float sin_out_squared = eta * eta * (1.0 - cos_in * cos_in);
    if (sin_out_squared >= 1.0) return vec3(0.0);
    float cos_out = sqrt(1.0 - sin_out_squared);
    return eta * D + (eta * cos_in - cos_out) * N;
}
