#version 330 core
// Moves a fixed edge. The step has left its cells at 0, and blending adds this height to them.
#include "engine/tank_state.glsl"

uniform ivec2 columns;  // the first and the last
uniform float height;

void main() {
    ivec4 own = 4 * int(gl_FragCoord.x) + ivec4(0, 1, 2, 3);
    new_heights = height * vec4(equal(own, clamp(own, columns.x, columns.y)));
    new_previous_heights = vec4(0.0);
}
