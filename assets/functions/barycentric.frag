#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/barycentric.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    // The triangle runs clockwise in the lower half of the table.
    vec2 a = vec2(1.0, 2.0), b = vec2(9.0, share.y < 0.5 ? 3.0 : 12.0), c = vec2(4.0, share.y < 0.5 ? 9.0 : 1.0);
    vec2 p = 10.0 * vec2(share.x, fract(2.0 * share.y));
    RECORD(given_a, a);
    RECORD(given_b, b);
    RECORD(given_c, c);
    RECORD(given_p, p);
    vec3 returned = barycentric_weights(a, b, c, p);
    RECORD(returned, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
