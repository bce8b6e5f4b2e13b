#include "lib/ray.glsl"

// MISTAKE: new rays start at the rounded hit point, on whichever side of the surface that is.
//
// A float's own last bits differ from one driver or build to the next. So the point is rounded to
// 11 bits along the ray, and the same pixels go dark everywhere, in the inspector too. The result
// is the height of that point above the surface.
float ray_offset(Ray ray, vec3 P, mat4x3 world_to_object, vec3 object_normal) {
    float t = distance(ray.origin, P), last_bit = exp2(floor(log2(t + length(ray.origin) + 1e-30)) - 10.0);
    vec3 N = normalize(transpose(mat3(world_to_object)) * object_normal);
    return (t - round(t / last_bit) * last_bit) * abs(dot(N, ray.direction));
}
