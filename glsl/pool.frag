#version 330 core
// The pool, ray traced. At the water a ray splits in two by Fresnel's weights, and under it each
// colour fades with distance.
#include "lib/channel.glsl"
#include "lib/highlight.glsl"
#include "lib/loop_limit.glsl"
#include "lib/pool_light.glsl"
#include "lib/ray_kinds.glsl"
#include "lib/record_ray.glsl"
#include "lib/sky.glsl"
#include "lib/surface.glsl"
#include "lib/tiles.glsl"

uniform int bounces;

out vec4 result;

// A ray in the world itself, not shifted to the eye.
struct Branch {
    Ray ray;
    vec3 weight;
    bool wet;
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
        if (t == MISS) return Branch(ray, vec3(0.0), false, 0, CAMERA);
        ray.origin = point_on(ray, t);
    }
    return Branch(ray, vec3(1.0), ray.origin.y < RIM && ray.origin.y < ripple_at(ray.origin.xz).height, 0, CAMERA);
}

// What shows in place of water where the tank has a wall.
const vec3 TANK_WALL = vec3(0.75, 0.42, 0.16);

// The nearest of the basin, the water and the objects, as one surface.
Surface meet(Branch branch, float travelled, out float t, out int what) {
    Ray ray = branch.ray, from_eye = Ray(ray.origin - eye_in_world, ray.direction);
    BasinHit basin = hit_basin(ray);
    Hit hit = nearest_hit(from_eye);
    Ripple ripple;
    float t_water = hit_water(ray, ripple);
    bool heads_for_water = basin.what != DECK && (branch.wet ? ray.direction.y > 0.0 : ray.direction.y < 0.0);
    t = min(min(basin.t, hit.t), heads_for_water ? t_water : MISS);
    what = t == MISS ? NOTHING : t == hit.t ? OBJECT : t == basin.t ? basin.what : WATER;
    if (what != OBJECT) hit = Hit(t, OBJECTS, -1, vec3(0.0));
    record_ray(from_eye, hit, branch.kind, branch.bounce, strongest(branch.weight));
    RECORD(pool_part, what);

    Surface s;
    if (OBJECTS > 0 && what == OBJECT) {
        s = surface_at(from_eye, hit);
        s.material.ior /= branch.wet ? water_ior : 1.0;
    } else {
        s.front = !(what == WATER && branch.wet);
        s.N = what == WATER ? normal_of(ripple) * (s.front ? 1.0 : -1.0) : basin.N;
        s.lift = 1e-4 * s.N;
        float clear = what == WATER && !ripple.is_wall ? 1.0 : 0.0;
        float blur = (travelled + t) / focal_length / max(-dot(s.N, ray.direction), 0.15);
        vec3 color = what == WATER ? TANK_WALL : basin_color(point_on(ray, t), basin, blur);
        s.material = Material(color, vec3(0.0), 0.0, 1.0, 0.0, 1.0, 0.0, clear, water_ior, false);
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
    Sunlight sun = sunlight_at(s.P + s.lift, branch.wet, what == OBJECT);
    vec3 light = skylight_at(s.P, s.N, branch.wet) + m.diffuse * sun.color * cosine(s.N, sun.L);
    vec3 matte = (1.0 - m.mirror - m.glass) * m.color * light;
    bool shines = what == OBJECT && dot(s.N, sun.L) > 0.0;
    float shine = shines ? m.specular * highlight(s.N, sun.L, -branch.ray.direction, m.shininess) : 0.0;
    return (s.front ? m.emission : vec3(0.0)) + matte + shine * sun.color;
}

vec4 trace(Branch branch) {
    const float LEAST_WEIGHT = 0.002;
    vec3 color = branch.weight == vec3(0.0) ? 0.25 * sky_horizon : vec3(0.0), first_normal = vec3(0.0);
    float first_t = MISS;

    while (strongest(branch.weight) > LEAST_WEIGHT) {
        float t;
        int what;
        vec3 D = branch.ray.direction;
        Surface s = meet(branch, branch.bounce > 0 ? first_t : 0.0, t, what);
        if (branch.bounce == 0) {
            first_t = what == NOTHING ? MISS : distance(s.P, eye_in_world);
            first_normal = s.N;
        }
        vec3 left = branch.wet && what != NOTHING ? transmittance(t) : vec3(1.0), weight = branch.weight * left;
        vec3 light = what == NOTHING ? sky_and_sun(D) : shade(s, branch, what);
        // The deck fades into the haze.
        if (what == DECK) light = mix(sky_horizon, light, exp(-t * t / 2500.0));
        color += weight * light;
        RECORD_ONLY_IF(branch.wet);
        RECORD(transmittance, left);
        RECORD_ONLY_IF(true);
        RECORD(contribution, weight * light);

        Material m = s.material;
        float eta = s.front ? 1.0 / m.ior : m.ior, F = fresnel(cosine(-D, s.N), eta);
        RECORD(finish, vec3(m.mirror, m.glass, eta));
        RECORD(fresnel, F);
        if (what == NOTHING || branch.bounce >= bounces) weight = vec3(0.0);
        vec3 R = reflect(D, s.N);
        // A reflection that would dive into the next crest is sent back up, as that crest would send it.
        if (what == WATER) R.y = abs(R.y) * sign(s.N.y);
        Ray refracted = Ray(s.P - s.lift, refraction(D, s.N, eta));
        bool wet_beyond = branch.wet != (what == WATER);
        Branch through = Branch(refracted, weight * m.glass * (1.0 - F), wet_beyond, branch.bounce + 1, REFRACT);
        branch = Branch(Ray(s.P + s.lift, R), weight * (m.mirror + m.glass * F), branch.wet, branch.bounce + 1, REFLECT);

        if (strongest(through.weight) > LEAST_WEIGHT) push(through);
        if (strongest(branch.weight) <= LEAST_WEIGHT && waiting_count > 0) branch = pop();
    }
    return channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
}

void main() {
    vec4 value = trace(first_branch(camera_ray(PIXEL)));
    if (loops_were_cut_short()) discard;
    result = OUTPUT(value);
}
