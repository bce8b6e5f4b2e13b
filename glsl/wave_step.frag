#version 330 core
// One step of the wave equation: reads one half of the ping-pong pair and writes the other.
// The physics is in lib/next_height.glsl; this file only unpacks its stencil, four cells at a time.
#include "lib/grid.glsl"
#include "lib/next_height.glsl"
#include "lib/record.glsl"

uniform sampler2D heights;
uniform sampler2D previous_heights;
uniform float courant2;
uniform float drag;
uniform int replayed_column;

layout(location = 0) out vec4 new_heights;
layout(location = 1) out vec4 new_previous_heights;

void main() {
    ivec2 texel = ivec2(PIXEL);
    ivec4 columns = columns_of(texel);
    int row = texel.y;

    vec4 h = texelFetch(heights, texel, 0);
    vec4 previous = texelFetch(previous_heights, texel, 0);
    vec4 up = texelFetch(heights, ivec2(texel.x, inside(ivec2(0, row - 1)).y), 0);
    vec4 down = texelFetch(heights, ivec2(texel.x, inside(ivec2(0, row + 1)).y), 0);
    vec4 left = vec4(cell_value(heights, ivec2(columns.x - 1, row)), h.xyz);
    // A row can end part of the way through a texel.
    float beyond = cell_value(heights, ivec2(min(columns.w + 1, grid_size.x), row));
    vec4 right = mix(vec4(h.yzw, beyond), vec4(beyond), equal(columns, ivec4(grid_size.x - 1)));
    vec4 speeds = speeds_at(texel);

    vec4 next;
    for (int i = 0; i < 4; i++) {
        RECORD_ONLY_IF(columns[i] == replayed_column);
        Stencil s = Stencil(h[i], previous[i], left[i], right[i], up[i], down[i]);
        float local_courant2 = courant2 * speeds[i] * speeds[i];
        next[i] = next_height(s, local_courant2, drag);
        RECORD(centre, vec2(s.h, s.previous));
        RECORD(across, vec2(s.left, s.right));
        RECORD(along, vec2(s.up, s.down));
        RECORD(factors, vec2(local_courant2, drag));
        RECORD(next, vec2(next[i], hold(texel, vec4(1.0))[i]));
    }
    RECORD_ONLY_IF(true);

    new_heights = OUTPUT(hold(texel, next));
    new_previous_heights = h;
}
