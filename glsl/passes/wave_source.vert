#version 330 core
// A box round each Gaussian splat of a source, so that only the cells near it are touched.
#include "engine/grid.glsl"
#include "generated/sizes.glsl"

vec4 splat_texel(int splat, int texel);
#include "generated/splat.glsl"

uniform vec4 splats[SPLAT_TEXELS * MAX_SPLATS];
vec4 splat_texel(int splat, int texel) { return splats[SPLAT_TEXELS * splat + texel]; }

flat out vec2 centre, half_span;
flat out float strength, blur, flow_sign, end_blur;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    int splat = gl_VertexID / 6;
    centre = splat_centre(splat);
    half_span = splat_half_span(splat);
    strength = splat_strength(splat);
    blur = splat_blur(splat);
    flow_sign = splat_sign(splat);
    end_blur = splat_end_blur(splat);
    vec2 extent = abs(half_span) + 5.0 * end_blur + vec2(4.0, 1.0);
    // One that crosses a periodic edge comes in at the other.
    extent += vec2(WRAPS_X, WRAPS_Y) * vec2(grid_size) * step(min(centre, vec2(grid_size) - centre), extent);
    vec2 cell = centre + CORNERS[gl_VertexID % 6] * extent;
    vec2 cells = vec2((grid_size.x + 3) / 4 * 4, grid_size.y);
    gl_Position = vec4(clamp(cell / cells, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}
