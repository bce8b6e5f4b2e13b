#version 330 core
// The pool, ray traced. At the water a ray splits in two by Fresnel's weights, and under it each
// colour fades with distance.
#include "lib/channel.glsl"
#include "lib/highlight.glsl"
#include "lib/loop_limit.glsl"
#include "lib/medium.glsl"
#include "lib/pool_light.glsl"
#include "lib/ray_kinds.glsl"
#include "lib/record_ray.glsl"
#include "lib/sky.glsl"
#include "lib/surface.glsl"
#include "lib/tiles.glsl"

uniform int bounces;

out vec4 result;

const int ABOVE = 0, BELOW = 1;

// A ray in the world itself, not shifted to the eye.
struct Branch {
    Ray ray;
    vec3 weight;
    int side;  // of the water's surface
    int bounce;
    int kind;
};
#include "lib/stack.glsl"

float strongest(vec3 weight) {
    return max(weight.r, max(weight.g, weight.b));
}

// The sun is drawn a few degrees wide, so that its glints do not flicker.
vec3 sky_and_sun(vec3 direction) {
    float away = 1.0 - dot(direction, to_sun);
    return sky(direction) + sun_color * (90.0 * exp(-away / 0.0005) + 0.35 * exp(-away / 0.03));
}

// An eye under the deck looks in through the basin's side, as into an aquarium.
Branch first_branch(Ray ray) {
    ray.origin += eye_in_world;
    if (ray.origin.y < RIM && !(over_pool(ray.origin) && ray.origin.y > -pool_depth)) {
        vec3 half_size = 0.9999 * vec3(pool_half.x, (RIM + pool_depth) / 2.0, pool_half.y);
        vec3 centre = vec3(0.0, RIM - half_size.y - 1e-4, 0.0);
        float t = hit_box(Ray((ray.origin - centre) / half_size, ray.direction / half_size));
        if (t == MISS) return Branch(ray, vec3(0.0), ABOVE, 0, CAMERA);
        ray.origin = point_on(ray, t);
    }
    return Branch(ray, vec3(1.0), ray.origin.y < min(RIM, ripple_at(ray.origin.xz).height) ? BELOW : ABOVE, 0, CAMERA);
}

// What shows in place of water where the tank has a wall.
const vec3 TANK_WALL = vec3(0.75, 0.42, 0.16);

// The nearest of the basin, the water and the objects, as one surface. Glass displaces the water, so
// `in_water` says whether the ray has come through any.
Surface meet(Branch branch, float travelled, out float t, out int what, out bool in_water) {
    Ray ray = branch.ray, from_eye = Ray(ray.origin - eye_in_world, ray.direction);
    bool wet = branch.side == BELOW;
    BasinHit basin = hit_basin(ray);
    Hit hit = nearest_hit(from_eye);
    Ripple ripple;
    float t_water = hit_water(ray, ripple);
    bool heads_for_water = basin.what != DECK && (wet ? ray.direction.y > 0.0 : ray.direction.y < 0.0);

    t = hit.t;
    what = t < MISS ? OBJECT : NOTHING;
    // Glass may rest on the basin, which is then seen through it.
    bool is_glass = GLASS == 1 && glass_index(hit.object, hit.triangle) > 0.0;
    float touching = is_glass ? touching_distance(hit.object, point_on(from_eye, t)) : 0.0;
    if (basin.t < MISS && (basin.t - t) * abs(dot(basin.N, ray.direction)) < touching) {
        t = basin.t;
        what = basin.what;
    }
    if (heads_for_water && t_water < t) {
        t = t_water;
        what = WATER;
    }
    if (what != OBJECT) hit = Hit(t, OBJECTS, -1, vec3(0.0));
    record_ray(from_eye, hit, branch.kind, branch.bounce, strongest(branch.weight));
    RECORD(pool_part, what);

    outer_ior = wet ? water_ior : 1.0;
    bool in_glass = false;
    if (OVERLAPS == 1 && what != NOTHING) in_glass = medium_at(point_on(from_eye, 0.5 * t), ray.direction, -1).object >= 0;
    in_water = wet && !in_glass && what != NOTHING;

    Surface s;
    if (OBJECTS > 0 && what == OBJECT) {
        s = surface_at(from_eye, hit);
    } else {
        s.front = !(what == WATER && wet);
        s.N = what == WATER ? normal_of(ripple) * (s.front ? 1.0 : -1.0) : basin.N;
        s.lift = 1e-4 * s.N;
        float clear = what == WATER && !ripple.is_wall ? 1.0 : 0.0;
        float blur = (travelled + t) / focal_length / max(-dot(s.N, ray.direction), 0.15);
        vec3 color = what == WATER ? TANK_WALL : basin_color(point_on(ray, t), basin, blur);
        s.material = Material(color, vec3(0.0), 0.0, 1.0, 0.0, 1.0, 0.0, clear, in_glass ? 1.0 : water_ior, false);
        RECORD_ONLY_IF(what != NOTHING);
        RECORD(normal, s.N);
        RECORD_ONLY_IF(what == WATER);
        RECORD(water_height, ripple.height);
        RECORD_ONLY_IF(true);
    }
    s.P = point_on(ray, t);
    return s;
}

vec3 shade(Surface s, Branch branch, int what) {
    Material m = s.material;
    bool wet = branch.side == BELOW;
    Sunlight sun = sunlight_at(s.P + s.lift, wet, what == OBJECT);
    vec3 light = skylight_at(s.P, s.N, wet) + m.diffuse * sun.color * cosine(s.N, sun.L);
    vec3 matte = (1.0 - m.mirror - m.glass) * m.color * light;
    bool shines = what == OBJECT && dot(s.N, sun.L) > 0.0;
    float shine = 0.0;
    if (shines) shine = m.specular * highlight(s.N, sun.L, -branch.ray.direction, m.shininess);
    return (s.front ? m.emission : vec3(0.0)) + matte + shine * sun.color;
}

vec4 trace(Branch branch) {
    const float LEAST_WEIGHT = 0.002;
    vec3 color = branch.weight == vec3(0.0) ? 0.25 * sky_horizon : vec3(0.0), first_normal = vec3(0.0);
    float first_t = MISS;

    while (strongest(branch.weight) > LEAST_WEIGHT) {
        float t;
        int what;
        bool in_water;
        vec3 D = branch.ray.direction;
        Surface s = meet(branch, branch.bounce > 0 ? first_t : 0.0, t, what, in_water);
        if (branch.bounce == 0 && first_t == MISS) {
            first_t = what == NOTHING ? MISS : distance(s.P, eye_in_world);
            first_normal = s.N;
        }
        vec3 left = in_water ? transmittance(t) : vec3(1.0), weight = branch.weight * left;
        vec3 light = sky_and_sun(D);
        if (what != NOTHING) light = shade(s, branch, what);
        // The deck fades into the haze.
        if (what == DECK) light = mix(sky_horizon, light, exp(-t * t / 2500.0));
        color += weight * light;
        RECORD_ONLY_IF(branch.side == BELOW);
        RECORD(transmittance, left);
        RECORD_ONLY_IF(true);
        RECORD(contribution, weight * light);

        Material m = s.material;
        float eta = s.front ? 1.0 / m.ior : m.ior, F = fresnel(cosine(-D, s.N), eta);
        RECORD(finish, vec3(m.mirror, m.glass, eta));
        RECORD(fresnel, F);
        if (what == NOTHING) weight = vec3(0.0);
        vec3 bounced = branch.bounce < bounces ? weight : vec3(0.0);
        vec3 R = reflect(D, s.N);
        // A reflection that would dive into the next crest is sent back up, as that crest would send it.
        if (what == WATER) R.y = abs(R.y) * sign(s.N.y);
        Ray refracted = Ray(s.P - s.lift, refraction(D, s.N, eta));
        int beyond = what == WATER ? ABOVE + BELOW - branch.side : branch.side;
        Branch through = Branch(refracted, bounced * m.glass * (1.0 - F), beyond, branch.bounce + 1, REFRACT);
        // Between equal indices the ray just goes on, and has not bounced.
        if (m.ior == 1.0) through = Branch(refracted, weight * m.glass, beyond, branch.bounce, branch.kind);
        branch = Branch(Ray(s.P + s.lift, R), bounced * (m.mirror + m.glass * F), branch.side, branch.bounce + 1, REFLECT);

        if (strongest(through.weight) > LEAST_WEIGHT) {
            if (strongest(branch.weight) > LEAST_WEIGHT) push(through);
            else branch = through;
        }
        if (strongest(branch.weight) <= LEAST_WEIGHT && waiting_count > 0) branch = pop();
    }
    return channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
}

void main() {
    vec4 value = trace(first_branch(camera_ray(PIXEL)));
    if (loops_were_cut_short()) discard;
    result = OUTPUT(value);
}
