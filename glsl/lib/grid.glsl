// The tank's grid. A texel holds four cells of a row, which is nearly three times as fast as one.

const int FIXED = 0, FREE = 1, PERIODIC = 2;

uniform ivec2 grid_size;
uniform sampler2D speed_map;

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
    vec4 four = texelFetch(cells, ivec2(cell.x >> 2, cell.y), 0);
    vec2 two = (cell.x & 2) == 0 ? four.xy : four.zw;
    return (cell.x & 1) == 0 ? two.x : two.y;
}

// What multiplies the wave speed in a texel's four cells.
vec4 speeds_at(ivec2 texel) {
    return SPEED_MAP == 1 ? texelFetch(speed_map, texel, 0) : vec4(1.0);
}

// Sets to 0 the cells that cannot move: walls, a fixed edge's outer ring, and any past the row's end.
vec4 hold(ivec2 texel, vec4 heights) {
    int ring = EDGES == FIXED ? 1 : 0;
    ivec4 columns = columns_of(texel);
    ivec4 margin = min(min(columns, grid_size.x - 1 - columns), min(texel.y, grid_size.y - 1 - texel.y));
    heights = mix(heights, vec4(0.0), lessThan(margin, ivec4(ring)));
    return mix(heights, vec4(0.0), equal(speeds_at(texel), vec4(0.0)));
}
