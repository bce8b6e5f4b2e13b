#include "generated/wrap.glsl"

// The column or row that is read for one that may lie outside an image of that size.
int wrapped_texel(int index, int size, int wrap) {
    float centre = float(index) + 0.5, side = float(size);
    if (wrap == REPEAT) centre = mod(centre, side);
    if (wrap == MIRROR) centre = side - abs(mod(centre, 2.0 * side) - side);
    return int(clamp(centre, 0.0, side - 0.5));
}
