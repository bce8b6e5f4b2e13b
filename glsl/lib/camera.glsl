#include "lib/ray.glsl"

// Shaders work in world space shifted to put the eye at zero. Floats are densest there, so a scene
// far from the world's origin draws as well as one near it.
const vec3 EYE = vec3(0.0);

uniform vec3 eye_in_world;
uniform vec3 camera_right;
uniform vec3 camera_up;
uniform vec3 camera_forward;
uniform float focal_length;   // from the eye to the image plane, in pixels
uniform vec2 picture_centre;  // in pixels
uniform vec2 sample_offset;   // from each pixel's centre to this pass's sample

// Pixels count from the top left, as gl_FragCoord does in all our pictures.
Ray camera_ray(vec2 pixel) {
    vec2 on_plane = pixel + sample_offset - picture_centre;
    vec3 through = on_plane.x * camera_right - on_plane.y * camera_up + focal_length * camera_forward;
    return Ray(EYE, normalize(through));
}
