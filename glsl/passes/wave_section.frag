#version 330 core
// The tank cut open along one row. Its box runs from -2 to 2 times the colour map's range.
#include "engine/water_color.glsl"

uniform vec2 grid_corner;
uniform float cell_size;
uniform vec2 sample_offset;
uniform float cut_row;

out vec4 result;

void main() {
    vec2 place = (gl_FragCoord.xy + sample_offset - grid_corner) / cell_size;
    vec4 water = water_at(vec2(place.x, cut_row + 0.5));
    float rows = float(textureSize(surface, 0).y), rows_a_height = rows / (4.0 * range.y);
    float height = (rows / 2.0 - place.y) / rows_a_height;

    // Pixels from the curve, measured square to it.
    float above = (height - water.x) * rows_a_height * cell_size / length(vec2(1.0, water.y * rows_a_height));
    vec3 deep = mix(vec3(0.02, 0.16, 0.34), vec3(0.005, 0.03, 0.1), place.y / rows);
    vec3 color = mix(deep, vec3(0.012, 0.016, 0.028), clamp(above + 0.5, 0.0, 1.0));
    if (height * (water.x - height) > 0.0) color = water_color(vec4(height, water.yzw));
    else if (SPEED_MAP == 1) color += 0.06 * min(abs(1.0 - water.w), 0.7);
    color = mix(color, vec3(0.9), clamp(max(1.5, rows * cell_size / 400.0) - abs(above), 0.0, 1.0));
    result = vec4(in_tank(place) ? mix(color, WALL, wall_share(water)) : background, 0.0);
}
