#include "lib/camera.glsl"

uniform float near;  // nothing is nearer than this, and there is no far limit

// The reverse of camera_ray: where a point shows, in clip space.
vec4 project(vec3 P) {
    float depth = dot(P, camera_forward);
    vec2 on_plane = focal_length * vec2(dot(P, camera_right), -dot(P, camera_up));
    return vec4((on_plane - sample_offset * depth) / picture_centre, depth - 2.0 * near, depth);
}
