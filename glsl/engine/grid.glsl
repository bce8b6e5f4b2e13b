// The tank's grid. A texel holds four cells of a row, which is nearly three times as fast as one.
#include "generated/edges.glsl"

// Absorbing edges add a layer this many cells thick all round, which `grid_size` counts too.
const int LAYER = EDGES == ABSORBING ? LAYER_CELLS : 0;

uniform ivec2 grid_size;
uniform sampler2D speed_map;

// The same as texelFetch, which takes half as long again without a graphics card.
vec4 four_at(sampler2D cells, ivec2 texel) {
    return textureLod(cells, (vec2(texel) + 0.5) / vec2(textureSize(cells, 0)), 0.0);
}

ivec4 columns_of(ivec2 texel) {
    return 4 * texel.x + ivec4(0, 1, 2, 3);
}

// The cell that stands for one just outside the grid: itself, or the one at the far edge.
ivec2 inside(ivec2 cell) {
    if (EDGES != PERIODIC) return clamp(cell, ivec2(0), grid_size - 1);
    return cell + grid_size * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, grid_size)));
}

float cell_value(sampler2D cells, ivec2 cell) {
    cell = inside(cell);
    vec4 four = four_at(cells, ivec2(cell.x >> 2, cell.y));
    vec2 two = (cell.x & 2) == 0 ? four.xy : four.zw;
    return (cell.x & 1) == 0 ? two.x : two.y;
}

// A texel's four cells, with the four neighbours of each.
struct Neighbours {
    vec4 h, left, right, up, down;
};

Neighbours neighbours(sampler2D cells, ivec2 texel) {
    ivec4 columns = columns_of(texel);
    Neighbours a;
    a.h = four_at(cells, texel);
    a.up = four_at(cells, ivec2(texel.x, inside(ivec2(0, texel.y - 1)).y));
    a.down = four_at(cells, ivec2(texel.x, inside(ivec2(0, texel.y + 1)).y));
    a.left = vec4(cell_value(cells, ivec2(columns.x - 1, texel.y)), a.h.xyz);
    // A row can end part of the way through a texel.
    float beyond = cell_value(cells, ivec2(min(columns.w + 1, grid_size.x), texel.y));
    a.right = mix(vec4(a.h.yzw, beyond), vec4(beyond), equal(columns, ivec4(grid_size.x - 1)));
    return a;
}

// What multiplies the wave speed in a texel's four cells.
vec4 speeds_at(ivec2 texel) {
    return SPEED_MAP == 1 ? four_at(speed_map, texel) : vec4(1.0);
}

// How many cells lie between each of a texel's four and the grid's rim; negative past a row's end.
ivec4 margins_of(ivec2 texel) {
    ivec4 columns = columns_of(texel);
    return min(min(columns, grid_size.x - 1 - columns), min(texel.y, grid_size.y - 1 - texel.y));
}

// Sets to 0 the cells that cannot move: walls, a fixed edge's outer ring, and any past the row's end.
vec4 apply_boundaries(ivec2 texel, vec4 heights) {
    heights = mix(heights, vec4(0.0), lessThan(margins_of(texel), ivec4(EDGES == FIXED ? 1 : 0)));
    return mix(heights, vec4(0.0), equal(speeds_at(texel), vec4(0.0)));
}

// In a periodic tank each cell feels the nearest copy of a drop or a source, which may lie across an edge.
vec4 to_nearest_copy(vec4 offsets, int side) {
    return EDGES == PERIODIC ? offsets - float(side) * round(offsets / float(side)) : offsets;
}
