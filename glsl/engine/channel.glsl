#include "generated/channel.glsl"
#include "lib/ray.glsl"

// What the picture holds at a pixel whose ray first hit at distance t, where the normal is N.
// Alpha keeps 1 / t, so that lines drawn over the picture can pass behind its objects.
vec4 channel(vec3 color, float t, vec3 N, ivec2 rays_and_boxes) {
    RECORD(shaded, color);
    float hit = t < MISS ? 1.0 : 0.0;
    vec3 value = CHANNEL == MASK || CHANNEL == OVERDRAW ? vec3(hit)
        : CHANNEL == RAW_DEPTH ? vec3(1.0)  // engine/depth_buffer.glsl has these two for a hit
        : CHANNEL == LINEAR_DEPTH ? vec3(0.0)
        : CHANNEL == NORMALS ? hit * N
        : CHANNEL == DEPTH ? vec3(hit * t)
        : CHANNEL == RAYS ? vec3(rays_and_boxes.x)
        : CHANNEL == BOXES ? vec3(rays_and_boxes.y)
        : color;
    return vec4(value, hit / t);
}
