// Random numbers that depend on nothing but the pixel, the sample and the seed. Those of one sample are
// independent. Those that one call gives a pixel's samples are stratified: they spread evenly from 0 to 1.
#include "lib/sobol.glsl"

uniform int sample_index;
uniform int seed;
uniform bool is_stratified;  // if not, the samples are independent too

uint random_state;
uint unshuffled_x;

// O'Neill's PCG generator, in its 32-bit RXS-M-XS form.
uint scramble(uint state) {
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

void start_random(vec2 pixel) {
    uint of_picture = scramble(scramble(uint(seed) + 1u) + uint(is_stratified ? 0 : sample_index));
    random_state = scramble(of_picture + uint(pixel.x) + (uint(pixel.y) << 13u));
    unshuffled_x = reverse_bits(uint(sample_index));
}

// From 0 up to, but never, 1.
float random() {
    random_state = random_state * 747796405u + 2891336453u;
    sobol_x = shuffled(unshuffled_x, scramble(random_state));
    return float(sobol_x >> 8u) / 16777216.0;
}
