// Traverses a bounding volume hierarchy (src/core/bvh.rs), nearest box first.
// What lies in a box that the ray
// misses is never looked at, so a million triangles cost only a few dozen tests.
#include "engine/data.glsl"
#include "generated/node.glsl"
#include "lib/box.glsl"

// A link is the place of a pair of boxes, or -1 less the number of an item.
const int NO_LINK = 0x7fffffff;

// Boxes that the ray enters and that are still to be opened. A model's traversal stacks on the scene's.
int bvh_stack[BVH_STACK];
int bvh_stack_size = 0;
int boxes_tested = 0;

struct Traversal {
    vec3 origin, per_unit;
    int link;   // what to open next
    int floor;  // the stack below this belongs to another traversal
};

Traversal start_traversal(Ray ray, int root) {
    return Traversal(ray.origin, reciprocal(ray.direction), root, bvh_stack_size);
}

// Where the ray enters a box, if that is before `t_max`.
float enters(Traversal traversal, vec3 low, vec3 high, float t_max) {
    boxes_tested++;
    vec3 a = (low - traversal.origin) * traversal.per_unit, b = (high - traversal.origin) * traversal.per_unit;
    vec3 near = min(a, b), far = max(a, b);
    float t_in = max(max(near.x, near.y), max(near.z, 0.0));
    float t_out = min(min(far.x, far.y), min(far.z, t_max));
    return t_in <= t_out * 1.000001 ? t_in : MISS;
}

int pop_link(Traversal traversal) {
    if (bvh_stack_size == traversal.floor) return NO_LINK;
    bvh_stack_size--;
    return bvh_stack[bvh_stack_size];
}

// The next item whose box the ray enters before `t_max`, or -1 when there are no more.
int next_item(samplerData tree, inout Traversal traversal, float t_max) {
    while (traversal.link >= 0 && traversal.link != NO_LINK) {
        int left = traversal.link, right = left + 1;
        float t_left = enters(traversal, node_low(tree, left), node_high(tree, left), t_max);
        float t_right = enters(traversal, node_low(tree, right), node_high(tree, right), t_max);
        vec2 links = vec2(node_link(tree, left), node_link(tree, right));
        ivec2 near_far = ivec2(t_left <= t_right ? links : links.yx);
        if (max(t_left, t_right) < MISS) bvh_stack[bvh_stack_size++] = near_far.y;
        if (min(t_left, t_right) < MISS) traversal.link = near_far.x;
        else traversal.link = pop_link(traversal);
    }
    int item = traversal.link == NO_LINK ? -1 : -1 - traversal.link;
    traversal.link = pop_link(traversal);
    return item;
}
