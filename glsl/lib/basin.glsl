// The pool's shape. These functions work in the world itself, where level water is y = 0.
#include "generated/pool_part.glsl"
#include "lib/box.glsl"

const float RIM = 0.1;  // the deck's height

uniform vec2 pool_half;  // along x and z
uniform float pool_depth;

bool over_pool(vec3 P) {
    return all(lessThanEqual(abs(P.xz), pool_half));
}

struct BasinHit {
    float t;
    int what;
    vec3 N;
};

// The basin is a box, open at the top, set into an endless deck.
BasinHit hit_basin(Ray ray) {
    float t_deck = (RIM - ray.origin.y) / ray.direction.y;
    if (ray.origin.y > RIM) {
        if (ray.direction.y >= 0.0) return BasinHit(MISS, NOTHING, vec3(0.0));
        if (!over_pool(point_on(ray, t_deck))) return BasinHit(t_deck, DECK, vec3(0.0, 1.0, 0.0));
    }
    vec3 way = step(0.0, ray.direction) * 2.0 - 1.0;
    vec3 ahead = vec3(way.x * pool_half.x, way.y > 0.0 ? RIM : -pool_depth, way.z * pool_half.y);
    vec3 t = (ahead - ray.origin) * way * abs(reciprocal(ray.direction));
    if (t.y <= min(t.x, t.z)) {
        if (way.y > 0.0) return BasinHit(MISS, NOTHING, vec3(0.0));
        return BasinHit(t.y, FLOOR, vec3(0.0, 1.0, 0.0));
    }
    return BasinHit(min(t.x, t.z), WALL, t.x < t.z ? vec3(-way.x, 0.0, 0.0) : vec3(0.0, 0.0, -way.z));
}
