// The patch of a surface that one sample stands for. It is worked out from the rays, since the inspector's replay
// has no derivatives.
#include "engine/objects.glsl"
#include "engine/projection.glsl"
#include "lib/basis.glsl"
#include "lib/ray_cone.glsl"

uniform float sample_width;  // in pixels

// Its two sides, in the object's space. With none, the finest mipmap level is read.
mat2x3 footprint = mat2x3(0.0);

// The steps from the point P on a camera's ray to the rays of the next samples, across and down.
mat2x3 steps_from_camera(vec3 P) {
    return mat2x3(camera_right, -camera_up) * sample_width * pixel_size_at(depth_of(P));
}

// The same for a cone of some width along D. One lies in the plane of incidence, where the surface stretches it.
mat2x3 steps_of_cone(float width, vec3 D, vec3 N) {
    vec3 level = cross(D, N);
    vec3 aside = dot(level, level) > 1e-8 ? normalize(level) : orthonormal_basis(D)[0];
    return mat2x3(aside, cross(D, aside)) * width;
}

// D and `steps` are in the world, and the normal n in the object's space.
void set_footprint(int object, mat2x3 steps, vec3 D, vec3 n) {
    mat3 M = mat3(world_to_object(object));
    vec3 d = normalize(M * D);
    if (FOOTPRINTS == 1) footprint = mat2x3(onto_surface(M * steps[0], d, n), onto_surface(M * steps[1], d, n));
}
