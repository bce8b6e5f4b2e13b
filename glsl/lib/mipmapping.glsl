// Texture filtering. Each mipmap level is half the size of the one before, so level log2(n) has texels that
// stand for n by n of the finest.
#include "lib/bilinear.glsl"

vec4 from_level(Image image, int level, vec2 uv) {
    Image smaller = mipmap(image, level);
    vec2 exact = uv * vec2(smaller.size);
    // At a texel's centre, its neighbours have no weight.
    vec2 place = image.is_nearest ? floor(exact) + 0.5 : exact;
    return bilinear(smaller, place);
}

vec4 trilinear(Image image, float level, vec2 uv) {
    vec4 finer = from_level(image, int(level), uv);
    vec4 coarser = from_level(image, int(ceil(level)), uv);
    return mix(finer, coarser, fract(level));
}

// The columns of `footprint` are how uv changes from this pixel to the next, across and down. One tap must be as
// wide as the longer is long. Anisotropic filtering lays several narrower taps along it.
vec4 filtered(Image image, vec2 uv, mat2 footprint, float most_taps) {
    float across = length(footprint[0] * vec2(image.size)), down = length(footprint[1] * vec2(image.size));
    float longer = max(max(across, down), 1.0), shorter = max(min(across, down), 1.0);
    float taps = clamp(ceil(longer / shorter - 0.01), 1.0, most_taps);
    float level = clamp(log2(longer / taps), 0.0, image.last_level);
    vec2 axis = across > down ? footprint[0] : footprint[1];

    vec4 sum = vec4(0.0);
    float tap = 0.5;
    do {
        sum += trilinear(image, level, uv + (tap / taps - 0.5) * axis);
        tap += 1.0;
    } while (tap < most_taps && tap < taps);
    vec4 mean = sum / taps;
    return as_shown(image, mean, uv, level);
}
