// The rays of one pixel form a tree. GLSL has no recursion, so branches wait on a stack.
#include "lib/ray.glsl"
#include "lib/ray_kinds.glsl"

struct Branch {
    Ray ray;
    float weight;  // the share of this ray's light that reaches the pixel
    int bounce;
    int kind;
};

// A millionth of the pixel cannot be seen, and without a floor the tree doubles at each bounce.
const float LEAST_WEIGHT = 1e-6;

Branch waiting[STACK];
int waiting_count = 0;

void push(Branch branch) {
    waiting[waiting_count++] = branch;
}

Branch pop() {
    return waiting[--waiting_count];
}
