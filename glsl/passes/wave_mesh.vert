#version 330 core
// The water as a mesh in space: one strip of triangles, snaking along row after row.
#include "engine/matrices.glsl"
#include "engine/water_color.glsl"

uniform ivec2 patches;
uniform float cell_side;  // in space
uniform float lift;       // the height in space of one unit of the water's
uniform vec3 tank_centre;

out vec3 position;
out vec2 place;

void main() {
    int a_row = 2 * (patches.x + 1), row = gl_VertexID / a_row, column = gl_VertexID % a_row / 2;
    if (row % 2 == 1) column = patches.x - column;
    vec2 size = vec2(textureSize(surface, 0));
    place = 0.5 + vec2(column, row + gl_VertexID % 2) / vec2(patches) * (size - 1.0);

    vec4 water = water_at(place);
    float height = abs(water.x) < 1e30 ? clamp(water.x, -3.0 * range.y, 3.0 * range.y) : 0.0;
    vec2 level = (place - size / 2.0) * cell_side;
    position = tank_centre + vec3(level.x, lift * mix(height, 1.5 * range.y, wall_share(water)), level.y);
    gl_Position = flipped_and_shifted(projection_matrix() * (view_matrix() * vec4(position, 1.0)));
}
