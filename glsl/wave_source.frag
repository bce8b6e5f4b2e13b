#version 330 core
// A source pours water in and draws it out. Each substep adds its flow now and takes away its flow
// a substep ago, so whatever it does, and however it is edited, it leaves the water level alone.
#include "lib/absorb.glsl"
#include "lib/tank_state.glsl"

flat in vec4 place;
flat in vec4 push;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float half_length = length(place.zw);
    vec2 axis = half_length > 0.0 ? place.zw / half_length : vec2(1.0, 0.0);
    vec4 x = vec4(columns_of(texel)) - place.x, y = vec4(texel.y) - place.y;
    vec4 past_end = max(abs(x * axis.x + y * axis.y) - half_length, 0.0) / push.w;
    vec4 across = (y * axis.x - x * axis.y) / push.y;
    vec4 flow = push.x * exp(-(past_end * past_end + across * across) / 2.0);

    // In the absorbing layer the flow is damped like the water, so a long line sends a clean plane wave.
    vec4 ax = drag_at(vec4(columns_of(texel)), grid_size.x), ay = drag_at(vec4(texel.y), grid_size.y);
    new_heights = hold(texel, flow * (push.z + ax + ay) / ((1.0 + ax) * (1.0 + ay)));
    new_previous_heights = vec4(0.0);
}
