// Free and absorbing walls, four cells at a time. A fixed wall needs nothing: it is a neighbour of height 0.
#include "engine/grid.glsl"

// FREE_WALL or ABSORBING_WALL in such a wall. In the water by an absorbing one, the square of its normal's x.
uniform sampler2D boundary_map;

Neighbours boundaries_round(ivec2 texel) {
    const vec4 NONE = vec4(0.0);
    if (BOUNDARY_MAP == 0) return Neighbours(NONE, NONE, NONE, NONE, NONE);
    return neighbours(boundary_map, texel);
}

// No slope crosses the side of such a wall, so the neighbour there is taken to equal the cell itself.
Neighbours mirrored(Neighbours n, Neighbours walls) {
    const vec4 WATER = vec4(0.0);
    n.left = mix(n.left, n.h, lessThan(min(walls.left, walls.h), WATER));
    n.right = mix(n.right, n.h, lessThan(min(walls.right, walls.h), WATER));
    n.up = mix(n.up, n.h, lessThan(min(walls.up, walls.h), WATER));
    n.down = mix(n.down, n.h, lessThan(min(walls.down, walls.h), WATER));
    return n;
}

// How many of cell i's neighbours are walls of one kind: along x, and along y.
vec2 faces_of(float kind, Neighbours walls, int i) {
    vec4 is_one = vec4(equal(vec4(walls.left[i], walls.right[i], walls.up[i], walls.down[i]), vec4(kind)));
    return is_one.xz + is_one.yw;
}

vec2 wall_normal(Neighbours walls, int i) {
    float x2 = clamp(walls.h[i], 0.0, 1.0);
    return sqrt(vec2(x2, 1.0 - x2));
}
