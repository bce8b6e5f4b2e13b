// A ray stands for a thin cone, whose width says how much of a texture it should average. x is the width where
// the ray starts, and y how much it gains in each unit of length.

vec2 cone_after(vec2 cone, float t) {
    return vec2(cone.x + t * cone.y, cone.y);
}

// `curvature` is 1 / radius, and positive where the surface bulges towards the ray.
vec2 reflected_cone(vec2 cone, float curvature, float cos_in) {
    return vec2(cone.x, cone.y + 2.0 * curvature * cone.x / max(cos_in, 0.2));
}

vec2 refracted_cone(vec2 cone, float curvature, float eta) {
    return vec2(cone.x, eta * cone.y + (eta - 1.0) * curvature * cone.x);
}

// Where a ray that is `aside` from one along D meets the same flat surface, whose normal is N.
vec3 onto_surface(vec3 aside, vec3 D, vec3 N) {
    float slant = dot(D, N);
    return aside - D * dot(aside, N) / (slant > 0.0 ? max(slant, 1e-6) : min(slant, -1e-6));
}
