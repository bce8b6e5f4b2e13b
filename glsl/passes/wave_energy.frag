#version 330 core
// Twice the energy in a run of texels. With slopes from both times, this is the very sum that
// the step keeps constant in a closed tank.
#include "engine/rise.glsl"
#include "engine/walls.glsl"
#include "generated/sizes.glsl"

uniform sampler2D heights;
uniform sampler2D previous_heights;
uniform float courant2;
uniform float cutoff2;

out vec4 result;

void main() {
    result = vec4(0.0);
    for (int i = 0; i < ENERGY_RUN; i++) {
        ivec2 texel = ivec2(ENERGY_RUN * int(gl_FragCoord.x) + i, gl_FragCoord.y);
        Neighbours walls = boundaries_round(texel), now = mirrored(neighbours(heights, texel), walls);
        Neighbours stored = mirrored(neighbours(previous_heights, texel), walls), before = stored;
        if (stores_rises) {
            before.h = now.h - stored.h;
            before.right = now.right - stored.right;
            before.down = now.down - stored.down;
        }
        vec4 rise = stores_rises ? stored.h : now.h - before.h, speeds = speeds_at(texel);
        vec4 motion = (rise * rise + cutoff2 * now.h * before.h) / max(courant2 * speeds * speeds, 1e-30);
        vec4 strain = (now.right - now.h) * (before.right - before.h) + (now.down - now.h) * (before.down - before.h);
        result += mix(motion + strain, vec4(0.0), in_rim(texel, LAYER, FAR_LAYER));
    }
}
