#include "lib/basis.glsl"
#include "lib/ray.glsl"

// Looks along the ray, so that it is a point, and asks whether the triangle covers that point.
// Two triangles work out their shared edge from the same numbers, so no ray slips between them.
// `weights` are the corners' shares in the point hit.
float hit_triangle(Ray ray, mat3 corners, out vec3 weights) {
    mat3 from_origin = corners - mat3(ray.origin, ray.origin, ray.origin);
    mat3 frame = orthonormal_basis(normalize(ray.direction));
    vec3 x = frame[0] * from_origin, y = frame[1] * from_origin;
    vec3 areas = cross(x, y);
    float whole = areas.x + areas.y + areas.z;
    weights = areas / whole;
    float t = dot(ray.direction * from_origin, weights) / dot(ray.direction, ray.direction);
    return whole != 0.0 && all(greaterThanEqual(weights, vec3(-1e-6))) && t > 0.0 ? t : MISS;
}
