#include "lib/ray.glsl"

// A hit point is rounded, so it lies a little above or below its surface, and a ray that started
// there could hit the same surface again. This is how far off the surface to start instead: 16
// times the rounding of the numbers that made the point, so it suits a scene of any size.
float ray_offset(Ray ray, vec3 P, mat4x3 world_to_object, vec3 object_normal) {
    const float ROUNDING = 16.0 * 1.2e-7;
    mat4x3 M = world_to_object;
    vec3 sizes = mat3(abs(M[0]), abs(M[1]), abs(M[2])) * (abs(ray.origin) + abs(P)) + abs(M[3]);
    return ROUNDING * dot(sizes, abs(object_normal)) / length(transpose(mat3(M)) * object_normal);
}
