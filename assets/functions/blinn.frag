#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/blinn.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    float light = 2.6 * share.x - 1.0, eye = 2.6 * share.y - 0.3;
    vec3 N = vec3(0.0, 0.0, 1.0), L = vec3(sin(light + 0.9), 0.0, cos(light + 0.9)), V = normalize(vec3(sin(eye), 0.3, cos(eye)));
    // Even, odd and fractional powers, which treat a negative cosine differently.
    float shininess = float[](1.0, 2.0, 3.5, 8.0, 11.0)[int(PIXEL.x) / 4 % 5];
    RECORD(given_N, N);
    RECORD(given_L, L);
    RECORD(given_V, V);
    RECORD(given_shininess, shininess);
    vec3 returned = vec3(blinn(N, L, V, shininess));
    RECORD(returned_number, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
