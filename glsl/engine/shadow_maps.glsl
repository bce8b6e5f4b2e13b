// The rasteriser sees one triangle at a time, so only a shadow map can tell it what blocks a light. The maps are
// tiles of one texture, and each light's come finest first (src/render/phong/shadow_fit.rs).
#include "engine/data.glsl"
#include "engine/lights.glsl"

bool reads_shadow_maps = IN_VERTEX_STAGE == 0;

// The surface's own normal, and the step from a flat triangle to the curved surface that it stands for.
vec3 receiver_normal, receiver_offset;

void set_receiver(vec3 N, vec3 offset) {
    receiver_normal = N;
    receiver_offset = offset;
}

#if SHADOW_MAPS && !IN_VERTEX_STAGE
#include "lib/shadow_map.glsl"

uniform sampler2D shadow_depths;
uniform samplerData shadow_maps;
uniform vec4 shadow_lights[LIGHTS + 1];  // its first map, the one past its last, and 0 if an endless plane hides it
uniform float shadow_side;               // of a tile, in texels
uniform float shadow_border;             // the share of a map's half-width that is only for the filter
uniform float shadow_bias;
uniform int shadow_filter;

vec4 shadow_map_texel(int map, int texel);
#include "generated/shadow_map.glsl"

vec4 shadow_map_texel(int map, int texel) { return data_at(shadow_maps, SHADOW_MAP_TEXELS * map + texel); }

float depth_in_map(int map, ivec2 texel) {
    return texelFetch(shadow_depths, ivec2(shadow_map_corner(map)) + clamp(texel, 0, int(shadow_side) - 1), 0).r;
}

// x, y and w of the light's clip space.
vec3 seen_in_map(int map, vec3 P) {
    return vec4(P, 1.0) * mat3x4(shadow_map_to_x(map), shadow_map_to_y(map), shadow_map_to_w(map));
}

float share_of_light(int light, vec3 P) {
    vec3 own = light_part(shadow_lights, light).xyz;
    int map = int(own.x) - 1;
    bool is_within;
    vec3 seen;
    do {
        seen = seen_in_map(++map, P);
        is_within = max(abs(seen.x), abs(seen.y)) < (1.0 - shadow_border) * seen.z;
    } while (!is_within && map + 1 < int(own.y));
    if (!is_within || own.x == own.y) {
        RECORD(shadow_test, vec3(light, -1, own.z));
        return own.z;
    }

    float texel_size = shadow_map_texel_size(map) * seen.z, rounding = 2e-6 * length(P);
    float lift = shadow_bias * (texel_size * normal_offset(receiver_normal, shadow_map_axis(map), shadow_filter) + rounding);
    vec3 lifted = P + min(shadow_bias, 1.0) * receiver_offset + lift * receiver_normal;
    seen = seen_in_map(map, lifted);
    vec2 place = clamp(0.5 + 0.5 * seen.xy / seen.z, 0.0, 1.0) * shadow_side;
    float depth = dot(shadow_map_to_depth(map), vec4(lifted, 1.0));
    // An empty texel holds 1, and nothing may count as lying past it.
    float share = own.z * percentage_closer(map, place, min(depth, 1.0), shadow_filter);
    RECORD(shadow_test, vec3(light, map, share));
    RECORD(shadow_place, place);
    RECORD(shadow_depths, vec3(depth, depth_in_map(map, ivec2(place)), lift));
    return share;
}
#else
float share_of_light(int light, vec3 P) { return 1.0; }
#endif

bool in_shadow(int light, vec3 P) {
    float share = 1.0;
    if (reads_shadow_maps) share = share_of_light(light, P);
    shadow_transmittance = vec3(share);
    return share == 0.0;
}
