#version 330 core
// Carries water over to new settings. Velocity is (h - previous) / dt, so to keep it when dt
// changes, the gap between the two heights changes in step.
#include "lib/grid.glsl"

uniform sampler2D heights;
uniform sampler2D previous_heights;
uniform float dt_ratio;  // new over old

layout(location = 0) out vec4 new_heights;
layout(location = 1) out vec4 new_previous_heights;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 h = texelFetch(heights, texel, 0);
    vec4 previous = texelFetch(previous_heights, texel, 0);
    new_heights = hold(texel, h);
    new_previous_heights = hold(texel, dt_ratio == 1.0 ? previous : h - dt_ratio * (h - previous));
}
