#version 330 core
// Fragment i reads the tank at place i, blending the four cells round it.
#include "engine/data.glsl"
#include "engine/grid.glsl"

uniform sampler2D cells;
uniform samplerData places;

out vec4 result;

void main() {
    vec2 place = data_at(places, int(gl_FragCoord.x)).xy, share = fract(place);
    ivec2 cell = ivec2(floor(place));
    float top = mix(cell_value(cells, cell), cell_value(cells, cell + ivec2(1, 0)), share.x);
    float bottom = mix(cell_value(cells, cell + ivec2(0, 1)), cell_value(cells, cell + 1), share.x);
    result = vec4(mix(top, bottom, share.y));
}
