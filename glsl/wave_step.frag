#version 330 core
// One step of the wave equation: reads one half of the ping-pong pair and writes the other.
// The physics is in lib/next_height.glsl; this file only unpacks its stencil, four cells at a time.
#include "lib/absorb.glsl"
#include "lib/grid.glsl"
#include "lib/next_height.glsl"
#include "lib/record.glsl"
#include "lib/tank_state.glsl"

uniform float courant2;
uniform float drag;
uniform int replayed_column;

void main() {
    ivec2 texel = ivec2(PIXEL);
    Around a = around(heights, texel);
    vec4 previous = four_at(previous_heights, texel);
    vec4 local_courant2 = courant2 * speeds_at(texel) * speeds_at(texel);

    vec4 next;
    for (int i = 0; i < 4; i++) {
        RECORD_ONLY_IF(columns_of(texel)[i] == replayed_column);
        Stencil s = Stencil(a.h[i], previous[i], a.left[i], a.right[i], a.up[i], a.down[i]);
        next[i] = next_height(s, local_courant2[i], drag);
        RECORD(centre, vec2(s.h, s.previous));
        RECORD(across, vec2(s.left, s.right));
        RECORD(along, vec2(s.up, s.down));
        RECORD(factors, vec2(local_courant2[i], drag));
        RECORD(next, vec2(next[i], hold(texel, vec4(1.0))[i]));
    }
    RECORD_ONLY_IF(true);

    if (IN_LAYER == 1) {
        vec4 absorbed = absorb(texel, a, previous, memory_x, memory_y, local_courant2, drag, new_memory_x, new_memory_y);
        next = mix(next, absorbed, lessThan(margins_of(texel), ivec4(LAYER)));
    }
    new_heights = OUTPUT(hold(texel, next));
    new_previous_heights = a.h;
}
