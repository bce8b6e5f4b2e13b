#version 330 core
// The pool, by Whitted's algorithm. The water is glass with a rippled face, and under it each colour
// fades with distance.
#include "engine/highlight.glsl"
#include "engine/pool_surfaces.glsl"
#include "engine/projection.glsl"
#include "lib/faces.glsl"
#include "lib/whitted.glsl"

#if MICROFACETS
#include "engine/record_microfacets.glsl"
#endif

Hit intersect(inout Segment segment) {
    Hit hit = intersect_pool(segment);
    absorb(segment, is_in_water ? transmittance(hit.t) : ABSORPTION == 1 ? beer(absorption_here, hit.t) : vec3(1.0), is_wet);
    return hit;
}

Surface surface_of(inout Segment segment, Hit hit) {
    return covered(segment, pool_surface(segment, hit));
}

#if MICROFACETS
// Under water, a rough reflection sees the same dimmed light as the body does.
vec3 microfacet_light(Surface s, vec3 V, Sunlight sun, vec3 P) {
    Material m = s.material;
    record_microfacets(m, s.N, V, s.front);
    Brdf f = microfacet_brdf(m, s.N, sun.L, V, relative_index(s));
    vec3 direct = faces(s.N, sun.L) ? PI * sun.color * cosine(s.N, sun.L) * (f.body * m.color + f.specular) : vec3(0.0);
    float n_dot_v = cosine(s.N, V);
    vec3 R = reflect(-V, s.N), mirrored = is_wet || R.y < 0.0 ? skylight_at(P, R, is_wet) : mirrored_sky(m, s.N, V);
    vec3 indirect = body_albedo(m, n_dot_v) * skylight_at(P, s.N, is_wet) + untraced_reflectance(m, n_dot_v, s.front) * mirrored;
    return emitted(m, s.front) + direct + m.occlusion * indirect;
}
#endif

vec3 local_light(Surface s, vec3 V) {
    Material m = s.material;
    vec3 P = s.P + eye_in_world;
    Sunlight sun = sunlight_at(P + s.offset, is_wet, pool_part == OBJECT);
    sun.color *= shadow_transmittance;
#if MICROFACETS
    if (m.is_microfacet) return microfacet_light(s, V, sun, P);
#endif
    vec3 irradiance = skylight_at(P, s.N, is_wet) + m.diffuse * sun.color * cosine(s.N, sun.L);
    vec3 light = emitted(m, s.front) + opaque_share(m) * m.color * irradiance;
    if (pool_part == OBJECT && dot(s.N, sun.L) > 0.0) light += m.specular * highlight(s.N, sun.L, V, m.shininess) * sun.color;
    // The deck fades into the haze.
    return pool_part == DECK ? mix(sky_horizon, light, exp(-pool_t * pool_t / 2500.0)) : light;
}

// The sun is drawn a few degrees wide, so that its glints do not flicker.
vec3 background(Segment segment) {
    float away = 1.0 - dot(segment.ray.direction, to_sun);
    return environment(segment) + sun_color * (90.0 * exp(-away / 0.0005) + 0.35 * exp(-away / 0.03));
}

// An eye under the deck looks in through the basin's side, as into an aquarium. This is how far that is.
float distance_to_basin(Ray ray) {
    if (ray.origin.y >= RIM || (over_pool(ray.origin) && ray.origin.y > -pool_depth)) return 0.0;
    vec3 half_size = 0.9999 * vec3(pool_half.x, (RIM + pool_depth) / 2.0, pool_half.y);
    vec3 centre = vec3(0.0, RIM - half_size.y - 1e-4, 0.0);
    return hit_box(Ray((ray.origin - centre) / half_size, ray.direction / half_size));
}

void main() {
    Ray ray = from_near_plane(pixel_ray(PIXEL));
    float t = distance_to_basin(in_world(ray));
    vec3 color = 0.25 * sky_horizon;
    if (t < MISS) color = whitted(Ray(point_on(ray, t), ray.direction));
    write_pixel(color);
}
