// EXERCISE: where a ray meets a sphere.
//
// The sphere has radius 1 and stands at the origin. The ray's points are
// ray.origin + t * ray.direction, and the direction need not have length 1.
// Return the least t > 0 at which the ray is on the sphere, or MISS if there is none.
// The ray may start inside the sphere, and the sphere may lie behind it.
#include "lib/ray.glsl"

float hit_sphere(Ray ray) {
    return MISS;
}
