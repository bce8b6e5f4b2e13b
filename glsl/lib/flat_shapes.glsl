#include "lib/ray.glsl"

// The plane y = 0.
float hit_plane(Ray ray) {
    float t = -ray.origin.y / ray.direction.y;
    return ray.direction.y != 0.0 && t > 0.0 && t < MISS ? t : MISS;
}

// The square from -1 to 1 in the plane z = 0.
float hit_quad(Ray ray) {
    float t = hit_plane(Ray(ray.origin.xzy, ray.direction.xzy));
    vec2 p = abs(point_on(ray, t).xy);
    // The slack seals the seam where two walls meet.
    return max(p.x, p.y) <= 1.000002 ? t : MISS;
}
