#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/look_at.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    vec3 eye = vec3(4.0 * share.x - 2.0, 2.0 * share.y - 0.5, 1.5), target = vec3(0.5, share.x, -1.0), up = vec3(share.y, 2.0, 0.3);
    vec3 point = vec3(0.7, -0.4, 0.9);
    RECORD(given_eye, eye);
    RECORD(given_target, target);
    RECORD(given_up, up);
    RECORD(given_point_to_transform, point);
    vec4 moved = look_at(eye, target, up) * vec4(point, 1.0);
    vec3 returned = moved.xyz / moved.w;
    RECORD(returned, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
