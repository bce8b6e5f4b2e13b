// Sobol's first two dimensions. Any 2^k points in a row, from a multiple of 2^k on, put one point in each of
// 2^k equal boxes of the unit square, whatever the boxes' shape. Coordinates are 32-bit fractions.

// The first coordinate of the latest point. It is the point's index with its bits reversed.
uint sobol_x = 0u;

uint reverse_bits(uint x) {
    x = (x & 0x55555555u) << 1u | x >> 1u & 0x55555555u;
    x = (x & 0x33333333u) << 2u | x >> 2u & 0x33333333u;
    x = (x & 0x0f0f0f0fu) << 4u | x >> 4u & 0x0f0f0f0fu;
    x = (x & 0x00ff00ffu) << 8u | x >> 8u & 0x00ff00ffu;
    return x << 16u | x >> 16u;
}

// Takes the points in another order, which keeps those runs together. Each bit is flipped by a hash of the
// bits below it, so this is Owen's scrambling of the index, in the manner of Laine and Karras.
uint shuffled(uint x, uint key) {
    x ^= x * 0x9e3779b4u;
    x = (x + key) * (key >> 15u | 1u);
    x ^= x * 0x85ebca6au;
    return x ^ x * 0xc2b2ae36u;
}

// The second coordinate is the first times Pascal's triangle, modulo 2. This serves 65,536 points.
uint sobol_y(uint x) {
    x ^= x << 1u & 0xaaaaaaaau;
    x ^= x << 2u & 0xccccccccu;
    x ^= x << 4u & 0xf0f0f0f0u;
    return x ^ x << 8u & 0xff00ff00u;
}
