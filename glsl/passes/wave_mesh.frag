#version 330 core
// Lights the mesh with the same Phong highlight as any other surface.
#include "engine/highlight.glsl"
#include "engine/projection.glsl"
#include "engine/water_color.glsl"
#include "lib/to_eye.glsl"

uniform float cell_side;
uniform float lift;

in vec3 position;
in vec2 place;

out vec4 result;

const vec3 L = normalize(vec3(-0.55, 0.75, -0.35));

void main() {
    vec4 water = water_at(place);
    vec2 slope = water.yz * lift / cell_side;
    vec3 N = abs(water.x) < 1e30 ? normalize(vec3(-slope.x, 1.0, -slope.y)) : vec3(0.0, 1.0, 0.0);
    vec3 color = mix(water_color(water), WALL, wall_share(water));
    vec3 light = color * (0.3 + 0.9 * cosine(N, L)) + 0.45 * highlight(N, L, to_eye(position), 40.0);
    result = vec4(light, 1.0 / distance_seen(position));
}
