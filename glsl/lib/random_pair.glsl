#include "lib/random.glsl"
#include "lib/sobol.glsl"

// A random number that, with the latest from `random`, makes a point that is stratified over the unit square.
float paired_random() {
    random_state = random_state * 747796405u + 2891336453u;
    return float((sobol_y(sobol_x) ^ scramble(random_state)) >> 8u) / 16777216.0;
}

vec2 random_pair() {
    float x = random();
    return vec2(x, paired_random());
}
