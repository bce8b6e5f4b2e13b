#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/fresnel.glsl"

out vec4 result;

void main() {
    vec2 share = PIXEL / (2.0 * picture_centre);
    // The first rows meet the face square on.
    float eta = 0.4 + 1.6 * share.x, cos_in = share.y < 0.03 ? 1.0 : cos(1.55 * share.y);
    // At the critical angle itself, rounding decides the answer.
    if (abs(eta * sqrt(1.0 - cos_in * cos_in) - 1.0) < 0.05) cos_in = 0.95;
    RECORD(given_cos_in, cos_in);
    RECORD(given_eta, eta);
    vec3 returned = vec3(fresnel(cos_in, eta));
    RECORD(returned_number, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
