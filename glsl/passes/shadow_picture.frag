#version 330 core
// A shadow map for the inspector: black is near to the light, and white is empty.
#include "engine/frag_coord.glsl"

uniform sampler2D shadow_depths;
uniform vec2 tile_corner;
uniform float shadow_side;

out vec4 result;

void main() {
    vec2 share = gl_FragCoord.xy / target_height;
    float depth = texelFetch(shadow_depths, ivec2(tile_corner + share * shadow_side), 0).r;
    result = vec4(vec3(depth < 1.0 ? 0.9 * depth : 1.0), 1.0);
}
