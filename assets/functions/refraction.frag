#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/refraction.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    float angle = 1.5 * share.x, eta = 0.4 + 1.6 * share.y;
    // At the critical angle itself, rounding decides the answer.
    if (abs(eta * sin(angle) - 1.0) < 0.05) angle *= 0.5;
    vec3 N = vec3(0.0, 0.6, 0.8), D = sin(angle) * vec3(0.8, 0.48, -0.36) - cos(angle) * N;
    RECORD(given_D, D);
    RECORD(given_N, N);
    RECORD(given_eta, eta);
    vec3 returned = refraction(D, N, eta);
    RECORD(returned, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
