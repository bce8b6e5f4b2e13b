#version 330 core
// One step of the wave equation: reads one half of the ping-pong pair and writes the other.
// The physics is in lib/next_height.glsl. This file unpacks its stencil, four cells at a time.
#include "engine/layer.glsl"
#include "engine/rise.glsl"
#include "engine/walls.glsl"
#include "lib/absorbing_wall.glsl"
#include "lib/next_height.glsl"

uniform float courant2;
uniform float drag;
uniform float cutoff2;  // (2 pi cutoff dt)^2
uniform int replayed_column;

// The wave equation holds for heights above any level. Above the cell's own, the step gives the rise
// with all its figures. An edited step for which that fails keeps its own result.
float rise_to(float next, Stencil s, float last_rise, StepTerms k) {
    Stencil above = Stencil(0.0, -last_rise, s.left - s.h, s.right - s.h, s.up - s.h, s.down - s.h);
    RECORD_ONLY_IF(false);
    float rise = next_height(above, k.courant2, k.drag) + k.source;
    float rounding = 1e-6 * (abs(s.h) + abs(s.previous) + abs(next));
    return abs(s.h + rise - next) <= rounding ? rise : next - s.h;
}

void main() {
    ivec2 texel = ivec2(PIXEL);
    Neighbours walls = boundaries_round(texel), n = mirrored(neighbours(heights, texel), walls);
    vec4 stored = four_at(previous_heights, texel), previous = stores_rises ? n.h - stored : stored;
    vec4 local_courant2 = courant2 * speeds_at(texel) * speeds_at(texel);
    vec4 divergence, next, rise;
    if (IN_LAYER == 1) divergence = advance_auxiliary(texel, n);

    for (int i = 0; i < 4; i++) {
        ivec2 cell = ivec2(columns_of(texel)[i], texel.y);
        RECORD_ONLY_IF(cell.x == replayed_column);
        Stencil s = Stencil(n.h[i], previous[i], n.left[i], n.right[i], n.up[i], n.down[i]);
        StepTerms k = StepTerms(local_courant2[i], DAMPING == 1 ? drag : 0.0, 0.0);
        vec2 absorbing = faces_of(ABSORBING_WALL, walls, i);
        if (BOUNDARY_MAP == 1) k = beside_absorbing_wall(k, absorbing, wall_normal(walls, i));
        if (IN_LAYER == 1) k = pml_terms(k.courant2, k.drag, sigma_at(vec2(cell)), s.h, divergence[i]);
        // A spring pulls each cell back to level, which makes the medium dispersive.
        if (CUTOFF == 1) k.source -= cutoff2 * s.h / (1.0 + k.drag);
        next[i] = next_height(s, k.courant2, k.drag) + k.source;
        RECORD(centre, vec2(s.h, s.previous));
        RECORD(across, vec2(s.left, s.right));
        RECORD(along, vec2(s.up, s.down));
        RECORD(factors, vec3(k.courant2, k.drag, cutoff2));
        RECORD(walls, vec2(dot(faces_of(FREE_WALL, walls, i), vec2(1.0)), absorbing.x + absorbing.y));
        RECORD(next, vec2(next[i], apply_boundaries(texel, vec4(1.0))[i]));
        if (stores_rises) rise[i] = rise_to(next[i], s, stored[i], k);
    }
    RECORD_ONLY_IF(true);

    new_heights = OUTPUT(apply_boundaries(texel, stores_rises ? n.h + rise : next));
    new_previous_heights = stores_rises ? apply_boundaries(texel, rise) : n.h;
}
