// The pool's basin, water and objects as one kind of surface, for Whitted's loop.
#include "engine/projection.glsl"
#include "engine/ray_stack.glsl"
#include "lib/pool_light.glsl"

// What shows in place of water where the tank has a wall.
const vec3 TANK_WALL = vec3(0.75, 0.42, 0.16);

// What tints the floor where it has another medium.
const vec3 PLATE = vec3(1.0, 0.62, 0.3);

// The latest hit: its distance, what it is on, and where that ray met the basin and the water.
float pool_t;
int pool_part;
BasinHit basin;
Ripple ripple;

// Whether that ray ran under the water's surface. Glass displaces the water there.
bool is_wet, is_in_glass, is_in_water;

// The pool's shapes are in the world itself, where level water is y = 0.
Ray in_world(Ray ray) {
    return Ray(ray.origin + eye_in_world, ray.direction);
}

Hit intersect_pool(Segment segment) {
    Ray ray = in_world(segment.ray);
    is_wet = segment.medium == 1;
    basin = hit_basin(ray);
    Hit hit = nearest_hit(segment.ray);
    float t_water = hit_water(ray, ripple);
    bool heads_for_water = basin.what != DECK && (is_wet ? ray.direction.y > 0.0 : ray.direction.y < 0.0);

    float t = hit.t;
    int what = t < MISS ? OBJECT : NOTHING;
    // Glass may rest on the basin, which is then seen through it.
    bool is_glass = GLASS == 1 && glass_index(hit.object, hit.triangle) > 0.0;
    float touching = is_glass ? touching_distance(hit.object, point_on(segment.ray, t)) : 0.0;
    if (basin.t < MISS && (basin.t - t) * abs(dot(basin.N, ray.direction)) < touching) {
        t = basin.t;
        what = basin.what;
    }
    if (heads_for_water && t_water < t) {
        t = t_water;
        what = WATER;
    }
    if (is_clipped(segment, t)) {
        t = MISS;
        what = NOTHING;
    }
    if (what != OBJECT) hit = Hit(t, OBJECTS, -1, vec3(0.0));
    record_ray(segment.ray, hit, segment.kind, segment.bounce, largest(segment.weight));
    RECORD(pool_part, what);

    outer_ior = is_wet ? water_ior : 1.0;
    is_in_glass = false;
    absorption_here = vec3(0.0);
    if (OVERLAPS == 1 && what != NOTHING) is_in_glass = enter_medium(segment.ray, t).object >= 0;
    is_in_water = is_wet && !is_in_glass && what != NOTHING;
    pool_t = t;
    pool_part = what;
    return hit;
}

Surface pool_surface(Segment segment, Hit hit) {
    Ray ray = in_world(segment.ray);
    Surface s;
    if (OBJECTS > 0 && pool_part == OBJECT) {
        s = surface_at(segment, hit);
    } else {
        s.P = point_on(segment.ray, hit.t);
        s.front = !(pool_part == WATER && is_wet);
        s.N = pool_part == WATER ? normal_of(ripple) * (s.front ? 1.0 : -1.0) : basin.N;
        s.offset = 1e-4 * s.N;
        surface_curvature = 0.0;
        float width = pixel_size_at((segment.bounce > 0 ? first_t : 0.0) + hit.t) / max(-dot(s.N, ray.direction), 0.15);
        s.material = PLAIN_BLACK;
        s.material.color = pool_part == WATER ? TANK_WALL : basin_color(point_on(ray, hit.t), basin, width);
        // In a real ripple tank, a slower medium is a plate that lies on the floor.
        if (POOL_MEDIA == 1 && pool_part != WATER && s.N.y > 0.5 && point_on(ray, hit.t).y < 0.0) {
            float speed = texture(surface, 0.5 + 0.5 * point_on(ray, hit.t).xz / pool_half).w;
            if (speed > 0.0) s.material.color *= mix(vec3(1.0), PLATE, min(3.0 * abs(1.0 - speed), 1.0));
        }
        s.material.diffuse = 1.0;
        s.material.glass = pool_part == WATER && !ripple.is_wall ? 1.0 : 0.0;
        s.material.ior = is_in_glass ? 1.0 : water_ior;
        RECORD(normal, s.N);
        if (pool_part == WATER) { RECORD(water_height, ripple.height); }
    }
    note_first_hit(segment, distance_seen(s.P), s.N);
    return s;
}

int medium_at_eye(Ray primary) {
    vec3 P = in_world(primary).origin;
    return int(P.y < min(RIM, ripple_at(P.xz).height));
}

Segment leave_pool_surface(Segment segment, int kind) {
    if (pool_part != WATER) return segment;
    if (kind == REFRACT) {
        segment.medium = 1 - segment.medium;
        return segment;
    }
    // A reflection that would dive into the next crest is sent back, as that crest would send it.
    segment.ray.direction.y = abs(segment.ray.direction.y) * (is_wet ? -1.0 : 1.0);
    return segment;
}
