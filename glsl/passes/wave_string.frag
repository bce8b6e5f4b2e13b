#version 330 core
// A string as a curve. Its box runs from -2 to 2 times the colour map's range.
#include "engine/water_color.glsl"

uniform vec2 grid_corner;
uniform float cell_size;
uniform vec2 sample_offset;
uniform float box_rows;

out vec4 result;

void main() {
    vec2 place = (gl_FragCoord.xy + sample_offset - grid_corner) / cell_size;
    vec2 box = vec2(textureSize(surface, 0).x, box_rows);
    vec4 water = water_at(vec2(place.x, 0.5));
    float rows_a_height = box.y / (4.0 * range.y), height = (box.y / 2.0 - place.y) / rows_a_height;
    vec3 color = vec3(0.012, 0.016, 0.028);
    if (height * (water.x - height) > 0.0) color = mix(color, water_color(vec4(height, water.yzw)), 0.3);

    // At one tension the speed goes as 1 over the diameter, so a slower string is drawn thicker.
    float radius = max(1.5, box.y * cell_size / 220.0) / clamp(water.w, 0.3, 1.5);
    float pixels_away = abs(height - water.x) * rows_a_height * cell_size / length(vec2(1.0, water.y * rows_a_height));
    color = mix(color, vec3(0.9, 0.88, 0.8), clamp(radius + 0.5 - pixels_away, 0.0, 1.0));
    if (!(abs(water.x) < 1e30)) color = EXPLODED;
    result = vec4(place == clamp(place, vec2(0.0), box) ? mix(color, WALL, wall_share(water)) : background, 0.0);
}
