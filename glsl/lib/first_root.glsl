#include "lib/ray.glsl"

// A ray meets a solid twice. The first meeting ahead of it counts, which from inside is the far one.
float first_root(float t_near, float t_far) {
    return t_near > 0.0 ? t_near : t_far > 0.0 ? t_far : MISS;
}
