#include "engine/image.glsl"

// Blends the four texels round `place`, which counts in texels from the image's top left corner.
// Texel (i, j) has its centre at (i + 0.5, j + 0.5).
vec4 bilinear(Image image, vec2 place) {
    vec2 first = floor(place - 0.5), share = place - 0.5 - first;
    ivec2 at = ivec2(first);
    vec4 top = mix(texel_of(image, at), texel_of(image, at + ivec2(1, 0)), share.x);
    vec4 bottom = mix(texel_of(image, at + ivec2(0, 1)), texel_of(image, at + ivec2(1, 1)), share.x);
    return mix(top, bottom, share.y);
}
