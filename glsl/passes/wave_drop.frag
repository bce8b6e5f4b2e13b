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

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 x = to_nearest_copy(vec4(columns_of(texel)) - centre.x, grid_size.x);
    vec4 y = to_nearest_copy(vec4(texel.y) - centre.y, grid_size.y);
    vec4 r2 = x * x + y * y;
    vec4 angle = PI * sqrt(r2) / radius;

    vec4 shape = profile == DISC ? vec4(1.0) : (1.0 + cos(angle)) / 2.0;
    if (profile == RINGS) shape *= cos(4.0 * angle);
    // Squares are exact for whole numbers, so a cell right on the rim is always outside.
    shape = mix(vec4(0.0), shape, lessThan(r2, vec4(radius * radius)));

    new_heights = apply_boundaries(texel, height * shape);
    new_previous_heights = stores_rises ? vec4(0.0) : new_heights;
}
