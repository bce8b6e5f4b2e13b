#version 330 core
// Unpacks the tank to one cell a texel, for drawing: its value, that value's rise a cell in x and y,
// and its speed. The values are heights, or their mean squares.
#include "engine/walls.glsl"

uniform sampler2D cells;
uniform bool squared;
uniform float zero_decibels;  // the intensity that 0 dB stands for; 0 for no such scale

out vec4 result;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) + LAYER;
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    float value = cell_value(cells, cell);
    vec4 around = vec4(cell_value(cells, cell - X), cell_value(cells, cell + X), cell_value(cells, cell - Y), cell_value(cells, cell + Y));
    // The water runs level up to a free wall, so the wall's 0 must not be blended in.
    if (BOUNDARY_MAP == 1) {
        vec4 is_water = step(0.0, vec4(cell_value(boundary_map, cell - X), cell_value(boundary_map, cell + X),
                                       cell_value(boundary_map, cell - Y), cell_value(boundary_map, cell + Y)));
        if (cell_value(boundary_map, cell) < 0.0) value = dot(is_water, around) / max(dot(is_water, is_water), 1.0);
        around = mix(vec4(value), around, is_water);
    }
    if (squared) value *= value;
    if (zero_decibels > 0.0) value = 10.0 * log(max(value / zero_decibels, 1e-9)) / log(10.0);
    float speed = SPEED_MAP == 1 ? cell_value(speed_map, cell) : 1.0;
    result = vec4(value, (around.yw - around.xz) / 2.0, speed > 0.0 ? speed : -1.0);
}
