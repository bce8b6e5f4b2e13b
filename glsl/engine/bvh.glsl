// Traverses a bounding volume hierarchy (src/core/wide_bvh.rs), nearest box first. What lies in a box that the
// ray misses is never looked at, so a million triangles cost only a few dozen tests.
#include "engine/data.glsl"
#include "generated/node.glsl"
#include "lib/box.glsl"

const int NONE_LEFT = -1;

// A queue lists those of a node's four children that are still to be opened. From its lowest bit up, it has two
// bits for each, the nearest first; then a 1; and from QUEUE_BITS on, the place of the first of the four.
const int QUEUE_BITS = 9, LANES = (1 << QUEUE_BITS) - 1, EMPTY_QUEUE = 1;

// A model's traversal stacks its queues on the scene's.
int bvh_stack[BVH_STACK];
int bvh_stack_size = 0;
int boxes_tested = 0;

// Where a box's corner keeps its x, y and z.
const ivec3 AXIS_BITS = ivec3(1023 << 20, 1023 << 10, 1023);

struct Traversal {
    vec3 origin, per_unit;
    int backwards;  // the AXIS_BITS of the axes along which the ray runs backwards
    int root;
    int node;       // what to open next, counted from the root
    int queue;      // what comes after that
    ivec4 items;    // found, and not yet taken
    int floor;      // the stack below this belongs to another traversal
};

Traversal start_traversal(Ray ray, int root) {
    vec3 per_unit = reciprocal(ray.direction);
    ivec3 back = AXIS_BITS * ivec3(lessThan(per_unit, vec3(0.0)));
    return Traversal(ray.origin, per_unit, back.x | back.y | back.z, root, 0, EMPTY_QUEUE, ivec4(NONE_LEFT), bvh_stack_size);
}

// Where the ray enters each of a node's boxes before `t_max`, as the bits of a float; negative if it does not.
// Those bits are in the same order as the floats from 0 up, and the least of some integers is quicker to find.
ivec4 entries(samplerData tree, int node, Traversal walk, float t_max) {
    ivec4 lows = floatBitsToInt(node_lows(tree, node)), highs = floatBitsToInt(node_highs(tree, node));
    ivec4 swap = (lows ^ highs) & walk.backwards, near = lows ^ swap, far = highs ^ swap;
    vec3 t_origin = (node_grid_origin(tree, node) - walk.origin) * walk.per_unit;
    vec3 t_step = node_grid_step(tree, node) * (walk.per_unit * (1023.0 / vec3(AXIS_BITS)));
    ivec4 t_in = ivec4(0), t_out = ivec4(floatBitsToInt(t_max));
    for (int axis = 0; axis < 3; axis++) {
        t_in = max(t_in, floatBitsToInt(t_origin[axis] + t_step[axis] * vec4(near & AXIS_BITS[axis])));
        t_out = min(t_out, floatBitsToInt(t_origin[axis] + t_step[axis] * vec4(far & AXIS_BITS[axis])));
    }
    return t_in | -ivec4(greaterThan(t_in - 16, t_out));
}

// A sorting network, on keys that end in their lanes. Without a sign, the boxes that were missed come last.
int queue_of(int first, ivec4 t_in) {
    uvec4 keys = uvec4(t_in & ~3 | ivec4(0, 1, 2, 3));
    keys = uvec4(min(keys.xy, keys.zw), max(keys.xy, keys.zw));
    keys = uvec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
    keys.yz = uvec2(min(keys.y, keys.z), max(keys.y, keys.z));
    ivec4 lanes = ivec4(keys & 3u) << ivec4(0, 2, 4, 6), missed = t_in >> 31;
    int end = 256 >> -2 * (missed.x + missed.y + missed.z + missed.w);
    return first << QUEUE_BITS | end | (lanes.x | lanes.y | lanes.z | lanes.w) & end - 1;
}

bool is_empty(int queue) {
    return (queue & LANES) == EMPTY_QUEUE;
}

int last_of(ivec4 items) {
    return max(max(items.x, items.y), max(items.z, items.w));
}

// Opens one node. It stays shut for now if it has items, and earlier ones have not been taken.
// Nothing here branches, since neighbouring pixels would each go their own way.
void advance(samplerData tree, inout Traversal walk, float t_max) {
    int node = walk.root + max(walk.node, 0);
    ivec4 t_in = entries(tree, node, walk, t_max), links = ivec4(node_links(tree, node));
    ivec4 items = max(-1 - links | t_in >> 31, NONE_LEFT);
    int children = queue_of(links.x, t_in | links >> 31);
    bool has_items = last_of(items) != NONE_LEFT;
    bool opens = walk.node != NONE_LEFT && !(has_items && last_of(walk.items) != NONE_LEFT);

    bool descends = opens && !is_empty(children), has_siblings = !is_empty(walk.queue);
    bool climbs = opens && !descends && !has_siblings && bvh_stack_size > walk.floor;
    bvh_stack[bvh_stack_size] = walk.queue;
    bvh_stack_size += int(descends && has_siblings) - int(climbs);
    int queue = descends ? children : bvh_stack[bvh_stack_size];

    boxes_tested += 4 * int(opens);
    if (opens && has_items) walk.items = items;
    if (opens) {
        walk.node = is_empty(queue) ? NONE_LEFT : int(uint(queue) >> QUEUE_BITS) + (queue & 3);
        walk.queue = queue & ~LANES | (queue & LANES) >> 2;
    }
}

// One of the items that have been found, or NONE_LEFT.
int take_item(inout Traversal walk) {
    int item = last_of(walk.items);
    walk.items |= -ivec4(equal(walk.items, ivec4(item)));
    return item;
}

bool is_over(Traversal walk) {
    return max(walk.node, last_of(walk.items)) == NONE_LEFT;
}

// The next item whose box the ray enters before `t_max`, or NONE_LEFT.
int next_item(samplerData tree, inout Traversal walk, float t_max) {
    do {
        advance(tree, walk, t_max);
    } while (walk.node != NONE_LEFT && last_of(walk.items) == NONE_LEFT);
    return take_item(walk);
}
