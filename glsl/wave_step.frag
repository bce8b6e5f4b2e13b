#version 330 core
// One step of the wave equation: reads one half of the ping-pong pair and writes the other.
// The physics is in lib/next_height.glsl; this file only unpacks its stencil, four cells at a time.
#include "lib/absorb.glsl"
#include "lib/grid.glsl"
#include "lib/next_height.glsl"
#include "lib/record.glsl"
#include "lib/rise.glsl"
#include "lib/tank_state.glsl"

uniform float courant2;
uniform float drag;
uniform int replayed_column;

// The wave equation holds for heights above any level. Above the cell's own, the step gives the rise
// with all its figures. An edited step for which that fails keeps its own result.
float rise_to(float next, Stencil s, float last_rise, float courant2) {
    Stencil above = Stencil(0.0, -last_rise, s.left - s.h, s.right - s.h, s.up - s.h, s.down - s.h);
    RECORD_ONLY_IF(false);
    float rise = next_height(above, courant2, drag), rounding = 1e-6 * (abs(s.h) + abs(s.previous) + abs(next));
    return abs(s.h + rise - next) <= rounding ? rise : next - s.h;
}

void main() {
    ivec2 texel = ivec2(PIXEL);
    Around a = around(heights, texel);
    vec4 stored = four_at(previous_heights, texel), previous = previous_of(a.h, stored);
    vec4 local_courant2 = courant2 * speeds_at(texel) * speeds_at(texel);

    vec4 next, rise;
    for (int i = 0; i < 4; i++) {
        RECORD_ONLY_IF(columns_of(texel)[i] == replayed_column);
        Stencil s = Stencil(a.h[i], previous[i], a.left[i], a.right[i], a.up[i], a.down[i]);
        next[i] = next_height(s, local_courant2[i], drag);
        RECORD(centre, vec2(s.h, s.previous));
        RECORD(across, vec2(s.left, s.right));
        RECORD(along, vec2(s.up, s.down));
        RECORD(factors, vec2(local_courant2[i], drag));
        RECORD(next, vec2(next[i], hold(texel, vec4(1.0))[i]));
        if (RISES == 1) rise[i] = rise_to(next[i], s, stored[i], local_courant2[i]);
    }
    RECORD_ONLY_IF(true);

    bvec4 is_in_layer = lessThan(margins_of(texel), ivec4(LAYER));
    if (IN_LAYER == 1 && RISES == 0) {
        next = mix(next, absorb(texel, a, previous, memory_x, memory_y, local_courant2, drag, new_memory_x, new_memory_y), is_in_layer);
    } else if (IN_LAYER == 1) {
        Around above = less(a, Around(a.h, a.h, a.h, a.h, a.h));
        vec4 absorbed = absorb(texel, above, -stored, memory_x, memory_y, local_courant2, drag, new_memory_x, new_memory_y);
        // In the layer's corners, one term depends on the level itself.
        vec4 ax = drag_at(vec4(columns_of(texel)), grid_size.x), ay = drag_at(vec4(texel.y), grid_size.y);
        rise = mix(rise, absorbed - 4.0 * ax * ay * a.h / ((1.0 + ax) * (1.0 + ay) + drag), is_in_layer);
    }
    new_heights = OUTPUT(hold(texel, RISES == 1 ? a.h + rise : next));
    new_previous_heights = RISES == 1 ? hold(texel, rise) : a.h;
}
