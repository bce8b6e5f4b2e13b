#version 330 core
// Twice the energy in a run of 16 texels. With slopes from both times, this is the very sum that
// the step keeps constant in a closed tank.
#include "lib/grid.glsl"
#include "lib/rise.glsl"

uniform sampler2D heights;
uniform sampler2D previous_heights;
uniform float courant2;

out vec4 result;

void main() {
    result = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 texel = ivec2(16 * int(gl_FragCoord.x) + i, gl_FragCoord.y);
        Around now = around(heights, texel), stored = around(previous_heights, texel), before = stored;
        if (RISES == 1) before = less(now, stored);
        vec4 rise = RISES == 1 ? stored.h : now.h - before.h, speeds = speeds_at(texel);
        vec4 motion = rise * rise / max(courant2 * speeds * speeds, 1e-30);
        vec4 strain = (now.right - now.h) * (before.right - before.h) + (now.down - now.h) * (before.down - before.h);
        result += mix(motion + strain, vec4(0.0), lessThan(margins_of(texel), ivec4(LAYER)));
    }
}
