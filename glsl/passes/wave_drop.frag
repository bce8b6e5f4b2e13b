#version 330 core
// A drop. Blending adds it to the heights now and one step ago alike, so it starts at rest.
#include "engine/grid.glsl"
#include "engine/rise.glsl"
#include "engine/tank_state.glsl"
#include "generated/profile.glsl"

const float PI = 3.14159265;

uniform vec2 centre;   // in cells
uniform float radius;  // in cells
uniform float height;
uniform int profile;

// It is 1 at `apex`, and falls to 0 at the first and the last cell.
vec4 triangle(vec4 x, float apex, int first, int last) {
    vec2 ends = vec2(first, last);
    return max(min((x - ends.x) / max(apex - ends.x, 1e-3), (ends.y - x) / max(ends.y - apex, 1e-3)), 0.0);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 x = to_nearest_copy(vec4(columns_of(texel)) - centre.x, grid_size.x, WRAPS_X);
    vec4 y = to_nearest_copy(vec4(texel.y) - centre.y, grid_size.y, WRAPS_Y);
    vec4 r2 = x * x + y * y;
    vec4 angle = PI * sqrt(r2) / radius;

    vec4 shape = profile == DISC ? vec4(1.0) : (1.0 + cos(angle)) / 2.0;
    if (profile == RINGS) shape *= cos(4.0 * angle);
    // Squares are exact for whole numbers, so a cell right on the rim is always outside.
    shape = mix(vec4(0.0), shape, lessThan(r2, vec4(radius * radius)));
    if (profile == PLUCK) {
        shape = triangle(vec4(columns_of(texel)), centre.x, LAYER.x, grid_size.x - 1 - FAR_LAYER.x);
        if (grid_size.y > 1) shape *= triangle(vec4(texel.y), centre.y, LAYER.y, grid_size.y - 1 - FAR_LAYER.y);
    }

    new_heights = apply_boundaries(texel, height * shape);
    new_previous_heights = stores_rises ? vec4(0.0) : new_heights;
}
