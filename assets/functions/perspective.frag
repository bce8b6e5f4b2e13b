#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/perspective.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    float top = 0.3 + share.y, aspect = 0.6 + share.x, n = 0.2 + share.x, f = 4.0 + 6.0 * share.y;
    vec3 point = vec3(0.7, 0.4, -3.0);
    RECORD(given_top, top);
    RECORD(given_aspect, aspect);
    RECORD(given_n, n);
    RECORD(given_f, f);
    RECORD(given_point_to_project, point);
    vec4 clip = perspective(top, aspect, n, f) * vec4(point, 1.0);
    vec3 returned = clip.xyz / clip.w;
    RECORD(returned, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
