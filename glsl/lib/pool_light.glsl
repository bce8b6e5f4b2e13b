// The light on a point in or beside the pool. P is in the world, as in lib/basin.glsl.
#include "engine/nearest_hit.glsl"
#include "lib/camera.glsl"
#include "lib/cosine.glsl"
#include "lib/sun.glsl"
#include "lib/tiles.glsl"

uniform vec3 sky_light;
uniform vec3 absorption;
uniform sampler2D caustics_high;  // a third and two thirds of the way down, and on the floor
uniform sampler2D caustics_low;
uniform sampler2D caustics_floor;

// Beer's law under water. No way through the pool is endless, so it needs none of the guards in lib/beer.glsl.
vec3 transmittance(float distance) {
    return exp(-absorption * distance);
}

// Sunlight at P over what level water would give, before and after shadows cast under water.
vec2 caustic_gain(vec3 P) {
    vec2 place = map_place(P);
    float level = clamp(-3.0 * P.y / pool_depth, 0.0, 3.0);
    vec2 high = texture(caustics_high, place).xy;
    // Right under the surface no light has gathered yet, and only the shadows are left.
    vec2 gain = mix(min(2.0 * high, 1.0), high, min(level, 1.0));
    gain = mix(gain, texture(caustics_low, place).xy, clamp(level - 1.0, 0.0, 1.0));
    return mix(gain, texture(caustics_floor, place).xy, clamp(level - 2.0, 0.0, 1.0));
}

struct Sunlight {
    vec3 L;
    vec3 color;  // on a surface square to L
};

Sunlight sunlight_at(vec3 P, bool wet, bool on_object) {
    vec3 L = wet ? -refracted_sun() : to_sun;
    bool blocked = is_occluded(Ray(P - eye_in_world, L), wet ? -P.y / L.y : MISS);
    if (!wet) return Sunlight(L, blocked || hit_basin(Ray(P, L)).t < MISS ? vec3(0.0) : sun_color);
    // The maps hold the basin's shadows, wobbling with the ripples. An object must not take its own from them.
    vec2 gains = caustic_gain(P);
    float gain = on_object ? (blocked ? 0.0 : gains.x) : gains.y;
    // The beam widens as it bends down, by the ratio of the two cosines.
    return Sunlight(L, sun_color * sun_transmittance() * to_sun.y / L.y * gain * transmittance(max(-P.y, 0.0) / L.y));
}

// Less sky is seen from deep down, from a corner, and by a surface that does not face up.
vec3 skylight_at(vec3 P, vec3 N, bool wet) {
    vec3 gaps = vec3(pool_half - abs(P.xz), P.y + pool_depth) + abs(N.xzy) * 9.0;
    vec3 open = P.y < RIM - 1e-4 ? 1.0 - 0.3 / (1.0 + 6.0 * max(gaps, 0.0)) : vec3(1.0);
    vec3 through_water = wet ? transmittance(max(-P.y, 0.0)) : vec3(1.0);
    vec3 from_sky = sky_light * (0.8 + 0.2 * N.y) * open.x * open.y * open.z * through_water;
    // One that faces down or sideways sees the sunlit floor instead.
    vec3 from_floor = tile_color * sun_color * to_sun.y * transmittance(1.5 * pool_depth);
    return from_sky + 0.4 * (1.0 - N.y) * from_floor;
}
