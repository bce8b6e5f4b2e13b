#include "lib/grid.glsl"

// In a periodic tank each cell feels the nearest copy of a thing, which may lie across an edge.
vec4 to_nearest_copy(vec4 offsets, int side) {
    return EDGES == PERIODIC ? offsets - float(side) * round(offsets / float(side)) : offsets;
}
