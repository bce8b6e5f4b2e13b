// A perfectly matched layer (Berenger). It damps only the part of a wave that runs across it, and
// keeps the water's impedance, so that nothing reflects on the way in, at any angle or frequency.
#include "lib/grid.glsl"

uniform float layer_drag;  // damping dt / 2 at the layer's outer rim

// It grows as the cube of the depth, from 0 at the tank's edge. `places` are in cells.
vec4 drag_at(vec4 places, int side) {
    vec4 depth = max(max(float(LAYER) - 0.5 - places, places - (float(side - LAYER) - 0.5)), 0.0) / float(LAYER_CELLS);
    return layer_drag * depth * depth * depth;
}

// Between two cells the layer remembers past slopes, and fades them at its own rate.
vec4 remembered(vec4 memory, vec4 slope, vec4 drag_along, vec4 drag_across) {
    return ((1.0 - drag_along) * memory + (drag_across - drag_along) * slope) / (1.0 + drag_along);
}

// The next heights in the layer, and its next memories at each cell's right and lower side.
vec4 absorb(ivec2 texel, Around a, vec4 previous, sampler2D memory_x, sampler2D memory_y,
            vec4 courant2, float drag, out vec4 next_x, out vec4 next_y) {
    vec4 x = vec4(columns_of(texel)), y = vec4(texel.y);
    vec4 ax = drag_at(x, grid_size.x), ay = drag_at(y, grid_size.y);

    vec4 right = four_at(memory_x, texel), down = four_at(memory_y, texel);
    vec4 left = vec4(texel.x > 0 ? four_at(memory_x, texel - ivec2(1, 0)).w : 0.0, right.xyz);
    vec4 up = texel.y > 0 ? four_at(memory_y, texel - ivec2(0, 1)) : vec4(0.0);
    next_x = remembered(right, a.right - a.h, drag_at(x + 0.5, grid_size.x), ay);
    next_y = remembered(down, a.down - a.h, drag_at(y + 0.5, grid_size.y), ax);
    vec4 next_left = remembered(left, a.h - a.left, drag_at(x - 0.5, grid_size.x), ay);
    vec4 next_up = remembered(up, a.h - a.up, drag_at(y - 0.5, grid_size.y), ax);

    vec4 laplacian = a.left + a.right + a.up + a.down - 4.0 * a.h;
    vec4 recalled = (next_x + right) - (next_left + left) + (next_y + down) - (next_up + up);
    vec4 kept = 2.0 * (1.0 - ax * ay) * a.h - ((1.0 - ax) * (1.0 - ay) - drag) * previous;
    return (kept + courant2 * (laplacian + recalled)) / ((1.0 + ax) * (1.0 + ay) + drag);
}
