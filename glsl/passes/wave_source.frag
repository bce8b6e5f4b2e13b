#version 330 core
// A source pours water in and draws it out. Each substep adds its flow now and takes away its flow
// a substep ago, so whatever it does, and however it is edited, it leaves the water level alone.
#include "engine/layer.glsl"
#include "engine/rise.glsl"

uniform int speed_power;   // the flow for a given height grows as the speed for a line, and its square for a point
uniform float blur_phase;  // the wave number times the blur, where the speed map is 1

flat in vec2 centre, half_span;
flat in float strength, blur, flow_sign, end_blur;

// The share of a wave that the blur leaves, as far as src/render/wave/tank/sources.rs makes up for it.
vec4 blur_loss(vec4 phase) {
    return max(exp(-phase * phase / 2.0), 0.5);
}

// What the flow must be multiplied by to make the same height in another medium.
vec4 for_medium(vec4 speeds) {
    vec4 gain = speed_power == 2 ? speeds * speeds : speed_power == 1 ? speeds : vec4(1.0);
    return gain * blur_loss(vec4(blur_phase)) / blur_loss(blur_phase / max(speeds, 1e-9));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float half_length = length(half_span);
    vec2 axis = half_length > 0.0 ? half_span / half_length : vec2(1.0, 0.0);
    vec4 x = to_nearest_copy(vec4(columns_of(texel)) - centre.x, grid_size.x, WRAPS_X);
    vec4 y = to_nearest_copy(vec4(texel.y) - centre.y, grid_size.y, WRAPS_Y);
    vec4 past_end = max(abs(x * axis.x + y * axis.y) - half_length, 0.0) / end_blur;
    vec4 across = (y * axis.x - x * axis.y) / blur;
    vec4 flow = strength * exp(-(past_end * past_end + across * across) / 2.0);
    if (SPEED_MAP == 1) flow *= for_medium(speeds_at(texel));

    // In the absorbing layer the flow is damped like the water, so a long line sends a clean plane wave.
    for (int i = 0; i < 4; i++) {
        vec2 sigma = sigma_at(vec2(columns_of(texel)[i], texel.y));
        flow[i] *= (flow_sign + sigma.x + sigma.y) / ((1.0 + sigma.x) * (1.0 + sigma.y));
    }
    new_heights = apply_boundaries(texel, flow);
    new_previous_heights = stores_rises ? new_heights : vec4(0.0);
}
