#version 330 core
// Carries water over to new settings. Velocity is (h - previous) / dt, so to keep it when dt
// changes, the gap between the two heights changes in step.
#include "engine/grid.glsl"
#include "engine/rise.glsl"
#include "engine/tank_state.glsl"

uniform float dt_ratio;  // new over old

// Of the water that is read.
uniform ivec2 old_layer;  // its LAYER
uniform bool old_rises;   // whether it stores rises (see engine/rise.glsl)
uniform bool had_auxiliary, had_boundaries;
uniform sampler2D old_boundary_map;

vec4 old(sampler2D cells, ivec2 texel) {
    texel += (old_layer - LAYER) / ivec2(4, 1);
    return texel == clamp(texel, ivec2(0), textureSize(cells, 0) - 1) ? texelFetch(cells, texel, 0) : vec4(0.0);
}

// A free wall has no slope across it, so a cell that it has just left takes after the nearest water.
vec4 uncovered(sampler2D cells, ivec2 texel) {
    vec4 values = old(cells, texel);
    bvec4 was_wall = lessThan(had_boundaries ? old(old_boundary_map, texel) : vec4(0.0), vec4(0.0));
    // Nine cells round each of the four. A loop of fixed length would be unrolled, and then cost every texel its time.
    int count = any(was_wall) ? 36 : 0;
    vec4 sums = vec4(0.0), weights = vec4(0.0);
    for (int k = 0; k < count; k++) {
        int i = k & 3, j = k >> 2;
        ivec2 offset = ivec2(j % 3, j / 3) - 1, cell = inside(ivec2(4 * texel.x + i, texel.y) + offset);
        ivec2 other = ivec2(cell.x >> 2, cell.y);
        if (!was_wall[i] || old(old_boundary_map, other)[cell.x & 3] < 0.0) continue;
        float weight = offset.x * offset.y == 0 ? 1.0 : 1e-3;
        sums[i] += weight * old(cells, other)[cell.x & 3];
        weights[i] += weight;
    }
    return mix(values, sums / max(weights, 1e-9), greaterThan(weights, vec4(0.0)));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 h = uncovered(heights, texel), stored = uncovered(previous_heights, texel);
    vec4 rise = dt_ratio * (old_rises ? stored : h - stored);
    new_heights = apply_boundaries(texel, h);
    new_previous_heights = apply_boundaries(texel, stores_rises ? rise : dt_ratio == 1.0 && !old_rises ? stored : h - rise);
    // The auxiliary field lies between cells. A wall that moves must not leave the old one behind it.
    Neighbours speeds = Neighbours(vec4(1.0), vec4(1.0), vec4(1.0), vec4(1.0), vec4(1.0));
    if (SPEED_MAP == 1) speeds = neighbours(speed_map, texel);
    new_auxiliary_x = had_auxiliary ? sign(speeds.h + speeds.right) * old(auxiliary_x, texel) : vec4(0.0);
    new_auxiliary_y = had_auxiliary ? sign(speeds.h + speeds.down) * old(auxiliary_y, texel) : vec4(0.0);
}
