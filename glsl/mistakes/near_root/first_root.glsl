#include "lib/ray.glsl"

// MISTAKE: the near root is taken even when it lies behind the ray's origin.
float first_root(float t_near, float t_far) {
    return t_near;
}
