// Picks a direction of the sky in proportion to its light, by the alias table of src/core/sky/sampling.rs.
#include "engine/environment.glsl"
#include "lib/random_pair.glsl"

uniform samplerData sky_cells;
uniform ivec2 sky_grid;

vec4 sky_cell_texel(int cell, int texel) { return data_at(sky_cells, cell); }
#include "generated/sky_cell.glsl"

int sky_cell_at(vec2 uv) {
    ivec2 cell = min(ivec2(uv * vec2(sky_grid)), sky_grid - 1);
    return cell.y * sky_grid.x + cell.x;
}

float sky_pdf(vec3 direction) {
    return sky_cell_pdf(sky_cell_at(sky_place(direction)));
}

vec3 sample_sky(out float pdf) {
    // Cells in one row tend to have like chances and aliases, so the row and the toss are stratified together.
    vec2 row_and_toss = random_pair();
    int cell = sky_cell_at(vec2(random(), row_and_toss.x));
    bool is_kept = row_and_toss.y < sky_cell_chance(cell);
    pdf = is_kept ? sky_cell_pdf(cell) : sky_cell_alias_pdf(cell);
    if (!is_kept) cell = int(sky_cell_alias(cell));

    // Evenly in solid angle within the cell.
    int row = cell / sky_grid.x;
    vec2 u = random_pair(), heights = cos(PI * vec2(row, row + 1) / float(sky_grid.y));
    float y = mix(heights.x, heights.y, u.y);
    float phi = 2.0 * PI * ((float(cell - row * sky_grid.x) + u.x) / float(sky_grid.x) - sky_turns);
    float across = sqrt(max(1.0 - y * y, 0.0));
    return vec3(across * sin(phi), y, -across * cos(phi));
}
