#include "lib/ray.glsl"

// 1 / d, kept finite: along an axis, 0 times infinity would make NaN.
vec3 reciprocal(vec3 d) {
    return 1.0 / mix(d, vec3(1e-20), lessThan(abs(d), vec3(1e-20)));
}

// The box from -1 to 1. A ray is inside it while it is between all three pairs of faces.
float hit_box(Ray ray) {
    vec3 per_unit = reciprocal(ray.direction);
    vec3 low = (-1.0 - ray.origin) * per_unit, high = (1.0 - ray.origin) * per_unit;
    vec3 enters = min(low, high), leaves = max(low, high);
    float t_in = max(enters.x, max(enters.y, enters.z));
    float t_out = min(leaves.x, min(leaves.y, leaves.z));
    return t_in > t_out ? MISS : t_in > 0.0 ? t_in : t_out > 0.0 ? t_out : MISS;
}

// A point on the box lies on the face along whose axis it is farthest out.
vec3 box_normal(vec3 p) {
    vec3 out_by = abs(p);
    if (out_by.x >= max(out_by.y, out_by.z)) return vec3(sign(p.x), 0.0, 0.0);
    return out_by.y >= out_by.z ? vec3(0.0, sign(p.y), 0.0) : vec3(0.0, 0.0, sign(p.z));
}
