// The rays that Whitted's loop has still to trace.
#include "engine/facets.glsl"
#include "engine/segment.glsl"

// What the scene's rays can do. Saying that no weight has a colour lets the compiler keep one number for it.
const bool rays_split = GLASS + POOL + BLENDING > 0;
const bool rays_reflect = rays_split || MIRRORS + MICROFACETS > 0;
const bool weights_are_grey = POOL + MICROFACETS + ABSORPTION + THIN_GLASS == 0;

// Fainter rays are not traced. Without such a floor, the tree doubles at each bounce.
uniform float least_weight;

// A tree too big for one draw is the mean of its subtrees. Bit k of `subtree` says which way this
// draw goes at bounce k. Only half of the draws take each way, so it counts double in those.
#if SUBTREES
uniform int split_bounces;
uniform int subtree;
#else
const int split_bounces = 0, subtree = 0;
#endif

float subtree_factor(int bounce) {
    return SUBTREES == 0 ? 1.0 : float(1 << min(bounce, split_bounces));
}

bool is_in_subtree(Segment segment) {
    return SUBTREES == 0 || segment.bounce == 0 || segment.bounce > split_bounces
        || ((subtree >> (segment.bounce - 1)) & 1) == int(segment.kind == REFRACT);
}

// The two rays pushed last are kept apart, so that the stack is touched at most once for each hit.
// One with no weight is not there.
const Segment NO_SEGMENT = Segment(Ray(vec3(0.0), vec3(0.0)), vec3(0.0), 0, CAMERA, 0, 0.0, vec2(0.0));
Segment top = NO_SEGMENT, second = NO_SEGMENT;
Segment stack[STACK];
int stack_size = 0;

// A short stack moves all its entries, since indexing by a variable is slow without a graphics card.
void store(Segment segment) {
#if STACK <= 10
    for (int i = STACK - 1; i > 0; i--) stack[i] = stack[i - 1];
    stack[0] = segment;
#else
    stack[stack_size] = segment;
#endif
    stack_size++;
}

Segment restore() {
    stack_size--;
#if STACK <= 10
    Segment segment = stack[0];
    for (int i = 0; i < STACK - 1; i++) stack[i] = stack[i + 1];
    return segment;
#else
    return stack[stack_size];
#endif
}

#if POOL
Segment leave_pool_surface(Segment segment, int kind);
int medium_at_eye(Ray primary);
#endif

void push_primary(Ray ray) {
    share_of_pixel = 1.0 / subtree_factor(split_bounces);
    start_facets();
    top = camera_segment(ray);
#if POOL
    top.medium = medium_at_eye(ray);
#endif
}

bool is_there(Segment segment) {
    return largest(segment.weight) > 0.0;
}

void push(Segment parent, Surface s, int kind, vec3 direction, vec3 factor) {
    if (kind == REFRACT ? !rays_split : !rays_reflect) return;
    factor *= unmasked(s, dot(direction, kind == REFRACT ? -s.N : s.N));
    Segment segment = spawn(parent, s, kind, direction, factor / subtree_factor(parent.bounce));
#if POOL
    segment = leave_pool_surface(segment, kind);
#endif
    bool is_wanted = segment.bounce <= bounces && largest(segment.weight) > least_weight && is_in_subtree(segment);
    segment.weight = !is_wanted ? vec3(0.0) : weights_are_grey ? segment.weight.rrr : segment.weight;
    if (is_there(second)) store(second);
    second = top;
    top = segment;
}

// The surface gets its alpha's share of the ray, and the rest goes on.
Surface covered(inout Segment segment, Surface s) {
#if BLENDING
    Surface clear = s;
    clear.material = PLAIN_BLACK;
    push(segment, clear, REFRACT, segment.ray.direction, vec3(1.0 - s.material.alpha));
    segment.weight *= s.material.alpha;
    if (s.material.alpha < 1.0) { RECORD(alpha, s.material.alpha); }
#endif
    return s;
}

bool rays_are_waiting() {
    if (!rays_split) return is_there(top);
    if (is_there(top) && is_there(second)) store(second);
    if (!is_there(top)) top = second;
    if (!is_there(top) && stack_size > 0) top = restore();
    return is_there(top);
}

Segment pop() {
    Segment segment = top;
    top = second = NO_SEGMENT;
    if (weights_are_grey) segment.weight = segment.weight.rrr;
    segment.weight *= subtree_factor(segment.bounce);
    return segment;
}
