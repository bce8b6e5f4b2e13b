// EXERCISE: bilinear filtering.
//
// `place` counts in texels from the image's top left corner, and may be negative. Texel (i, j) has its centre at
// (i + 0.5, j + 0.5), and texel_of(image, ivec2(i, j)) is its colour, for any i and j.
//
// Blend the four texels whose centres lie round `place`. At a texel's centre, return just that texel.
#include "engine/image.glsl"

vec4 bilinear(Image image, vec2 place) {
    return texel_of(image, ivec2(floor(place)));
}
