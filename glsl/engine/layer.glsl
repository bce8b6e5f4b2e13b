// Lays the perfectly matched layer of lib/pml.glsl round the grid, four cells at a time.
#include "engine/grid.glsl"
#include "engine/tank_state.glsl"
#include "lib/pml.glsl"

uniform float layer_drag;  // sigma at the layer's outer rim

vec2 sigma_at(vec2 cell) {
    // Where a side has no layer, the depth in it is 0 even at the rim.
    vec2 low = vec2(sign(LAYER)) * (vec2(LAYER) - 0.5 - cell), high = vec2(sign(FAR_LAYER)) * (cell - (vec2(grid_size - FAR_LAYER) - 0.5));
    vec2 depth = max(max(low, high), 0.0) / float(LAYER_CELLS);
    return layer_drag * vec2(pml_profile(depth.x), pml_profile(depth.y));
}

// Advances the auxiliary field at each cell's right and lower side. Returns its divergence, summed over
// the start and the end of the step.
vec4 advance_auxiliary(ivec2 texel, Neighbours n) {
    vec4 right = four_at(auxiliary_x, texel), down = four_at(auxiliary_y, texel);
    vec4 left = vec4(texel.x > 0 || WRAPS_X ? cell_value(auxiliary_x, ivec2(4 * texel.x - 1, texel.y)) : 0.0, right.xyz);
    vec4 up = texel.y > 0 || WRAPS_Y ? four_at(auxiliary_y, ivec2(texel.x, inside(ivec2(0, texel.y - 1)).y)) : vec4(0.0);
    vec4 divergence, next_right, next_down;
    for (int i = 0; i < 4; i++) {
        vec2 cell = vec2(columns_of(texel)[i], texel.y);
        vec2 sigma = sigma_at(cell), ahead = sigma_at(cell + 0.5), behind = sigma_at(cell - 0.5);
        next_right[i] = pml_auxiliary(right[i], n.right[i] - n.h[i], ahead.x, sigma.y);
        next_down[i] = pml_auxiliary(down[i], n.down[i] - n.h[i], ahead.y, sigma.x);
        float next_left = pml_auxiliary(left[i], n.h[i] - n.left[i], behind.x, sigma.y);
        float next_up = pml_auxiliary(up[i], n.h[i] - n.up[i], behind.y, sigma.x);
        divergence[i] = (next_right[i] + right[i]) - (next_left + left[i]) + (next_down[i] + down[i]) - (next_up + up[i]);
    }
    new_auxiliary_x = next_right;
    new_auxiliary_y = next_down;
    return divergence;
}
