// The rays of one pixel form a tree.
#include "lib/ray.glsl"
#include "lib/ray_kinds.glsl"

struct Branch {
    Ray ray;
    float weight;  // the share of this ray's light that reaches the pixel
    int bounce;
    int kind;
};

// Fainter rays are not traced. Without such a floor, the tree doubles at each bounce.
uniform float least_weight;

#include "lib/stack.glsl"
