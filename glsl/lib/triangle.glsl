#include "lib/ray.glsl"

// Looks along the ray, so that it is a point, and asks whether the triangle covers that point.
// Two triangles work out their shared edge from the same numbers, so no ray slips between them.
// The ray's direction is a unit vector. `weights` are the corners' shares in the point hit.
float hit_triangle(Ray ray, mat3 corners, out vec3 weights) {
    vec3 D = ray.direction;
    // Two axes across the ray. Only ratios of areas count, so they may have any length.
    vec3 across = abs(D.x) > 0.6 ? vec3(-D.y, D.x, 0.0) : vec3(0.0, -D.z, D.y), up = cross(D, across);
    mat3 from_origin = corners - mat3(ray.origin, ray.origin, ray.origin);
    vec3 x = across * from_origin, y = up * from_origin;
    vec3 areas = cross(x, y);
    float whole = areas.x + areas.y + areas.z;
    weights = areas * (1.0 / whole);
    float t = dot(D * from_origin, weights);
    return whole != 0.0 && all(greaterThanEqual(weights, vec3(-1e-6))) && t > 0.0 ? t : MISS;
}
