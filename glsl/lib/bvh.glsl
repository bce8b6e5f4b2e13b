// Walks a tree of boxes (src/geometry/bvh.rs), nearest first. What lies in a box that the ray
// misses is never looked at, so a million triangles cost only a few dozen tests.
#include "lib/box.glsl"

// A link is the place of a pair of boxes, or -1 less the number of an item.
const int NO_LINK = 0x7fffffff;

// Boxes that the ray enters and that are still to be opened. A model's walk stacks on the scene's.
int unopened[BVH_STACK];
int unopened_count = 0;
int boxes_tested = 0;

struct Walk {
    vec3 origin, per_unit;
    int link;   // what to open next
    int floor;  // the stack below this belongs to another walk
};

Walk start_walk(Ray ray, int root) {
    return Walk(ray.origin, reciprocal(ray.direction), root, unopened_count);
}

// Where the ray enters a box, if that is before `t_max`.
float enters(Walk walk, vec3 low, vec3 high, float t_max) {
    boxes_tested++;
    vec3 a = (low - walk.origin) * walk.per_unit, b = (high - walk.origin) * walk.per_unit;
    vec3 near = min(a, b), far = max(a, b);
    float t_in = max(max(near.x, near.y), max(near.z, 0.0));
    float t_out = min(min(far.x, far.y), min(far.z, t_max));
    return t_in <= t_out * 1.000001 ? t_in : MISS;
}

int reopen(Walk walk) {
    if (unopened_count == walk.floor) return NO_LINK;
    unopened_count--;
    return unopened[unopened_count];
}

// The next item whose box the ray enters before `t_max`, or -1 when there are no more.
int next_item(samplerBuffer tree, inout Walk walk, float t_max) {
    while (walk.link >= 0 && walk.link != NO_LINK) {
        vec4 left = texelFetch(tree, 2 * walk.link), right = texelFetch(tree, 2 * walk.link + 2);
        float t_left = enters(walk, left.xyz, texelFetch(tree, 2 * walk.link + 1).xyz, t_max);
        float t_right = enters(walk, right.xyz, texelFetch(tree, 2 * walk.link + 3).xyz, t_max);
        ivec2 near_far = ivec2(t_left <= t_right ? vec2(left.w, right.w) : vec2(right.w, left.w));
        if (max(t_left, t_right) < MISS) unopened[unopened_count++] = near_far.y;
        if (min(t_left, t_right) < MISS) walk.link = near_far.x;
        else walk.link = reopen(walk);
    }
    int item = walk.link == NO_LINK ? -1 : -1 - walk.link;
    walk.link = reopen(walk);
    return item;
}
