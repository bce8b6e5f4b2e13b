#version 330 core
// The tank from above: height, or mean intensity, as colour.
#include "engine/water_color.glsl"

uniform vec2 grid_corner;  // in pixels
uniform float cell_size;   // in pixels
uniform vec2 sample_offset;
uniform float relief;

out vec4 result;

// A light at the top left. Level water keeps its colour exactly, so the legend stays true there.
vec3 light_slopes(vec3 color, vec2 slope) {
    const vec3 L = normalize(vec3(-0.5, -0.6, 0.7));
    const vec3 H = normalize(L + vec3(0.0, 0.0, 1.0));
    vec3 N = normalize(vec3(-slope, 1.0));
    float shade = mix(1.0, max(dot(N, L), 0.0) / L.z, 0.8);
    float glint = smoothstep(0.95, 1.0, dot(N, H));
    return color * shade + 0.55 * glint * glint;
}

void main() {
    vec2 place = (gl_FragCoord.xy + sample_offset - grid_corner) / cell_size;
    vec4 water = water_at(place);
    vec3 color = water_color(water);
    if (relief > 0.0 && color != EXPLODED) color = light_slopes(color, relief * water.yz / range.y);
    result = vec4(in_tank(place) ? mix(color, WALL, wall_share(water)) : background, 0.0);
}
