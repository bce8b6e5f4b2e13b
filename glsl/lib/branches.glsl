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

// A short stack moves all its entries, since indexing by a variable is slow without a graphics card.
void push(Branch branch) {
#if STACK <= 10
    for (int i = STACK - 1; i > 0; i--) waiting[i] = waiting[i - 1];
    waiting[0] = branch;
#else
    waiting[waiting_count] = branch;
#endif
    waiting_count++;
}

Branch pop() {
    waiting_count--;
#if STACK <= 10
    Branch top = waiting[0];
    for (int i = 0; i < STACK - 1; i++) waiting[i] = waiting[i + 1];
    return top;
#else
    return waiting[waiting_count];
#endif
}
