#version 330 core
// Carries water over to new settings. Velocity is (h - previous) / dt, so to keep it when dt
// changes, the gap between the two heights changes in step.
#include "engine/grid.glsl"
#include "engine/rise.glsl"
#include "engine/tank_state.glsl"

uniform float dt_ratio;  // new over old
uniform int old_layer;   // the absorbing layer's thickness in the water being read
uniform bool old_rises;  // whether that water stores rises (see engine/rise.glsl)

vec4 old(sampler2D cells, ivec2 texel) {
    texel += (old_layer - LAYER) / ivec2(4, 1);
    return texel == clamp(texel, ivec2(0), textureSize(cells, 0) - 1) ? texelFetch(cells, texel, 0) : vec4(0.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 h = old(heights, texel), stored = old(previous_heights, texel);
    vec4 rise = dt_ratio * (old_rises ? stored : h - stored);
    new_heights = apply_boundaries(texel, h);
    new_previous_heights = apply_boundaries(texel, stores_rises ? rise : dt_ratio == 1.0 && !old_rises ? stored : h - rise);
    new_auxiliary_x = old_layer > 0 ? old(auxiliary_x, texel) : vec4(0.0);
    new_auxiliary_y = old_layer > 0 ? old(auxiliary_y, texel) : vec4(0.0);
}
