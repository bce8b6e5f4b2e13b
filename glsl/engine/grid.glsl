// The tank's grid. A texel holds four cells of a row, which is nearly three times as fast as one.
#include "generated/edges.glsl"

const ivec2 LOW_EDGES = ivec2(LEFT_EDGE, TOP_EDGE), HIGH_EDGES = ivec2(RIGHT_EDGE, BOTTOM_EDGE);
const bool WRAPS_X = LEFT_EDGE == PERIODIC, WRAPS_Y = TOP_EDGE == PERIODIC;

// Beyond each absorbing edge lies a layer of cells, which `grid_size` counts too: LAYER to the left and
// above, and FAR_LAYER to the right and below.
const ivec2 LAYER = LAYER_CELLS * ivec2(equal(LOW_EDGES, ivec2(ABSORBING)));
const ivec2 FAR_LAYER = LAYER_CELLS * ivec2(equal(HIGH_EDGES, ivec2(ABSORBING)));

uniform ivec2 grid_size;
uniform sampler2D speed_map;

// The same as texelFetch, which takes half as long again without a graphics card. Past a side of the texture,
// it gives the nearest texel.
vec4 four_at(sampler2D cells, ivec2 texel) {
    return textureLod(cells, (vec2(texel) + 0.5) * (1.0 / vec2((grid_size + ivec2(3, 0)) >> ivec2(2, 0))), 0.0);
}

ivec4 columns_of(ivec2 texel) {
    return 4 * texel.x + ivec4(0, 1, 2, 3);
}

// The cell that stands for one just outside the grid: itself, or the one at the far edge.
ivec2 inside(ivec2 cell) {
    ivec2 nearest = clamp(cell, ivec2(0), grid_size - 1);
    ivec2 wrapped = cell + grid_size * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, grid_size)));
    return ivec2(WRAPS_X ? wrapped.x : nearest.x, WRAPS_Y ? wrapped.y : nearest.y);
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
    a.up = four_at(cells, ivec2(texel.x, WRAPS_Y ? inside(texel - ivec2(0, 1)).y : texel.y - 1));
    a.down = four_at(cells, ivec2(texel.x, WRAPS_Y ? inside(texel + ivec2(0, 1)).y : texel.y + 1));
    float before = texel.x == 0 ? a.h.x : four_at(cells, texel - ivec2(1, 0)).w, after = four_at(cells, texel + ivec2(1, 0)).x;
    if (WRAPS_X) before = cell_value(cells, ivec2(columns.x - 1, texel.y));
    if (WRAPS_X) after = cell_value(cells, ivec2(min(columns.w + 1, grid_size.x), texel.y));
    a.left = vec4(before, a.h.xyz);
    // A row can end part of the way through a texel.
    a.right = mix(vec4(a.h.yzw, after), WRAPS_X ? vec4(after) : a.h, equal(columns, ivec4(grid_size.x - 1)));
    return a;
}

// What multiplies the wave speed in a texel's four cells.
vec4 speeds_at(ivec2 texel) {
    return SPEED_MAP == 1 ? four_at(speed_map, texel) : vec4(1.0);
}

// Which of a texel's four cells lie in a rim of the grid with these widths, or past a row's end.
bvec4 in_rim(ivec2 texel, ivec2 low, ivec2 high) {
    ivec4 columns = columns_of(texel);
    ivec2 last = grid_size - 1 - high;
    return lessThan(min(min(columns - low.x, last.x - columns), min(texel.y - low.y, last.y - texel.y)), ivec4(0));
}

// Sets to 0 the cells that cannot move: walls, a fixed edge's outer cells, and any past the row's end.
vec4 apply_boundaries(ivec2 texel, vec4 heights) {
    const ivec2 HELD = ivec2(FIXED);
    heights = mix(heights, vec4(0.0), in_rim(texel, ivec2(equal(LOW_EDGES, HELD)), ivec2(equal(HIGH_EDGES, HELD))));
    return mix(heights, vec4(0.0), equal(speeds_at(texel), vec4(0.0)));
}

// In a periodic tank each cell feels the nearest copy of a drop or a source, which may lie across an edge.
vec4 to_nearest_copy(vec4 offsets, int side, bool wraps) {
    return wraps ? offsets - float(side) * round(offsets / float(side)) : offsets;
}
