// What the depth buffer holds, and the channels that show it.
#include "engine/channel.glsl"
#include "engine/matrices.glsl"
#include "generated/depth_rule.glsl"

uniform float depth_steps;  // with few bits, the largest number that they hold

// The z of window space, from 0 at the near plane to 1 at the far one.
float window_depth(float depth) {
    vec4 clip = projection_matrix() * vec4(0.0, 0.0, -depth, 1.0);
    return 0.5 + 0.5 * clip.z / clip.w;
}

float rounded_depth(float z) {
    return DEPTH_RULE == DEPTH_FEW_BITS ? floor(z * depth_steps + 0.5) / depth_steps : z;
}

// For a fragment with the window depth z. One depth for a whole triangle gives the picture that sorting them would.
float stored_depth(float z, float depth, float depth_of_centre) {
    const float PER_LENGTH = 1e-13;  // keeps any depth under 1, and costs a float no precision
    float least = min(clip_planes.x, 0.0);
    if (DEPTH_RULE == DEPTH_PAINTER) return PER_LENGTH * (depth_of_centre - least);
    return DEPTH_RULE == DEPTH_LINEAR ? PER_LENGTH * (depth - least) : rounded_depth(z);
}

// `value` is what `channel` gives for a hit.
vec4 with_depth(vec4 value, float z, float depth) {
    return vec4(CHANNEL == RAW_DEPTH ? vec3(rounded_depth(z)) : CHANNEL == LINEAR_DEPTH ? vec3(depth) : value.rgb, value.a);
}
