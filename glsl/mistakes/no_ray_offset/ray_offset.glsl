#include "lib/ray.glsl"

// MISTAKE: new rays start at the rounded hit point, on whichever side of the surface that is.
float ray_offset(Ray ray, vec3 P, mat4x3 world_to_object, vec3 object_normal) {
    return 0.0;
}
