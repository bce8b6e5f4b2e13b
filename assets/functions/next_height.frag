#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/next_height.glsl"

out vec4 result;

void main() {
    // Heights of every size, since a tank may be in any units.
    vec2 share = PIXEL / (2.0 * picture_centre);
    float size = pow(10.0, floor(13.0 * share.y) - 6.0);
    vec3 a = size * sin(PIXEL.x * vec3(0.37, 0.71, 1.13) + PIXEL.y), b = size * cos(PIXEL.x * vec3(0.53, 0.97, 1.51) - PIXEL.y);
    float courant2 = 0.5 * fract(7.0 * share.x), drag = max(share.x - 0.3, 0.0);
    RECORD(given_h_previous_left, a);
    RECORD(given_right_up_down, b);
    RECORD(given_courant2, courant2);
    RECORD(given_drag, drag);
    Stencil s;
    s.h = a.x; s.previous = a.y; s.left = a.z;
    s.right = b.x; s.up = b.y; s.down = b.z;
    vec3 returned = vec3(next_height(s, courant2, drag));
    RECORD(returned_number, returned);
    result = OUTPUT(vec4(returned / size, 0.0));
}
