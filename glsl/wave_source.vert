#version 330 core
// A box round each dab of a source, so that only the cells near it are touched.
#include "lib/grid.glsl"

uniform vec4 dabs[128];  // two each: its centre and half its span; its flow, blur, sign and end blur

flat out vec4 place;
flat out vec4 push;

const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    place = dabs[2 * (gl_VertexID / 6)];
    push = dabs[2 * (gl_VertexID / 6) + 1];
    vec2 reach = abs(place.zw) + 5.0 * push.w + vec2(4.0, 1.0);
    // One that crosses a periodic edge comes in at the other.
    if (EDGES == PERIODIC) reach += vec2(grid_size) * step(min(place.xy, vec2(grid_size) - place.xy), reach);
    vec2 cell = place.xy + CORNERS[gl_VertexID % 6] * reach;
    vec2 cells = vec2((grid_size.x + 3) / 4 * 4, grid_size.y);
    gl_Position = vec4(clamp(cell / cells, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}
