// Random numbers that depend on nothing but the pixel, the sample and the seed.

uniform int sample_index;
uniform int seed;

uint random_state;

// O'Neill's PCG generator, in its 32-bit RXS-M-XS form.
uint scramble(uint state) {
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

void start_random(vec2 pixel) {
    uint of_sample = scramble(scramble(uint(seed) + 1u) + uint(sample_index));
    random_state = scramble(of_sample + uint(pixel.x) + (uint(pixel.y) << 13u));
}

// From 0 up to, but never, 1.
float random() {
    random_state = random_state * 747796405u + 2891336453u;
    return float(scramble(random_state) >> 8u) / 16777216.0;
}
