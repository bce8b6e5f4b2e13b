// A very small step changes a height by less than a float can hold, so h - previous loses the water's
// velocity. With RISES, the state's second layer holds that rise itself in place of `previous`.
#include "lib/grid.glsl"

vec4 previous_of(vec4 h, vec4 stored) {
    return RISES == 1 ? h - stored : stored;
}

Around less(Around a, Around b) {
    return Around(a.h - b.h, a.left - b.left, a.right - b.right, a.up - b.up, a.down - b.down);
}
