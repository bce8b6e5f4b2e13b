#version 330 core
// Unpacks the tank to one cell a texel, for drawing: its value, that value's rise a cell in x and y,
// and its speed. The values are heights, or their mean squares.
#include "engine/grid.glsl"

uniform sampler2D cells;
uniform bool squared;

out vec4 result;

float at(ivec2 cell) {
    return cell_value(cells, cell);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) + LAYER;
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    vec2 slope = vec2(at(cell + X) - at(cell - X), at(cell + Y) - at(cell - Y)) / 2.0;
    float speed = SPEED_MAP == 1 ? cell_value(speed_map, cell) : 1.0;
    result = vec4(squared ? at(cell) * at(cell) : at(cell), slope, speed > 0.0 ? speed : -1.0);
}
