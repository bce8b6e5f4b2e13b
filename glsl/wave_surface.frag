#version 330 core
// Unpacks the tank to one cell a texel, for drawing: height, its rise a cell in x and y, and speed.
#include "lib/grid.glsl"

uniform sampler2D heights;

out vec4 result;

float height_at(ivec2 cell) {
    return cell_value(heights, cell);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    vec2 slope = vec2(height_at(cell + X) - height_at(cell - X), height_at(cell + Y) - height_at(cell - Y)) / 2.0;
    result = vec4(height_at(cell), slope, SPEED_MAP == 1 ? cell_value(speed_map, cell) : 1.0);
}
