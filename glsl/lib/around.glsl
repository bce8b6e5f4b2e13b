#include "lib/frame.glsl"
#include "lib/random.glsl"

const float PI = 3.14159265;

// A unit vector whose cosine with `axis` is `cos_angle`, at a random turn round it.
vec3 around(vec3 axis, float cos_angle) {
    float turn = 2.0 * PI * random();
    return frame_round(axis) * vec3(sqrt(max(1.0 - cos_angle * cos_angle, 0.0)) * vec2(cos(turn), sin(turn)), cos_angle);
}
