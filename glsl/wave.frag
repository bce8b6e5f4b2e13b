#version 330 core
// The tank from above: height as colour.
#include "lib/color_map.glsl"

uniform sampler2D surface;  // from wave_surface.frag
uniform vec2 grid_corner;   // in pixels
uniform float cell_size;    // in pixels
uniform vec2 sample_offset;
uniform float range;
uniform float relief;
uniform vec3 background;

out vec4 result;

const vec3 WALL = vec3(0.55, 0.42, 0.25);
const vec3 EXPLODED = vec3(1.0, 0.0, 1.0);

// A lamp at the top left. Level water keeps its colour exactly, so the legend stays true there.
vec3 light_slopes(vec3 color, vec2 slope) {
    const vec3 L = normalize(vec3(-0.5, -0.6, 0.7));
    const vec3 H = normalize(L + vec3(0.0, 0.0, 1.0));
    vec3 N = normalize(vec3(-slope, 1.0));
    float shade = mix(1.0, max(dot(N, L), 0.0) / L.z, 0.8);
    float glint = smoothstep(0.95, 1.0, dot(N, H));
    return color * shade + 0.55 * glint * glint;
}

void main() {
    vec2 size = vec2(textureSize(surface, 0));
    vec2 place = (gl_FragCoord.xy + sample_offset - grid_corner) / cell_size;
    vec4 water = SMOOTH == 1 ? texture(surface, place / size) : texelFetch(surface, ivec2(place), 0);

    vec3 color = mapped_color(0.5 + 0.5 * water.x / range);
    if (RELIEF == 1) color = light_slopes(color, relief * water.yz / range);
    if (!(abs(water.x) < 1e30)) color = EXPLODED;
    if (SPEED_MAP == 1 && texelFetch(surface, ivec2(place), 0).w == 0.0) color = WALL;

    bool in_tank = all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, size));
    result = vec4(in_tank ? color : background, 0.0);
}
