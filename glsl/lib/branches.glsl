// The rays of one pixel form a tree.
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

#include "lib/stack.glsl"
