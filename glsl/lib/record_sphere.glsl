#include "lib/nearest_hit.glsl"

// Shows the inspector the quadratic of one sphere: the one hit, or else the one most nearly hit.
void record_sphere(Ray ray, Hit hit) {
#if RECORDING
    int chosen = -1;
    float least = MISS;
    for (int i = 0; i < FIRST_QUAD; i++) {
        Ray local = ray_to_object(i, ray);
        float t = -dot(local.origin, local.direction) / dot(local.direction, local.direction);
        float gap = hit.t < MISS && i == hit.object ? -1.0 : length(point_on(local, max(t, 0.0)));
        if (gap < least) {
            least = gap;
            chosen = i;
        }
    }
    if (chosen >= 0) {
        RECORD(sphere, scene_index_of(chosen));
        hit_sphere(ray_to_object(chosen, ray));
    }
#endif
}
