#include "engine/nearest_hit.glsl"

// Tells the inspector of a ray, with the quadratic of one sphere: the one that it hit or, for the
// camera's ray, the one that it most nearly hit.
void record_ray(Ray ray, Hit hit, int kind, int bounce, float weight) {
#if RECORDING
    RECORD(ray, vec3(kind, bounce, weight));
    RECORD(origin, ray.origin);
    RECORD(direction, ray.direction);
    RECORD(t, hit.t);
    int chosen = hit.t < MISS && has_shape(hit.object, SHAPE_SPHERE) ? hit.object : -1;
    float least = chosen < 0 && bounce == 0 ? MISS : 0.0;
    for (int i = SHAPE_RANGE[SHAPE_SPHERE].x; i < SHAPE_RANGE[SHAPE_SPHERE].y && least > 0.0; i++) {
        Ray local = ray_to_object(i, ray);
        float t = -dot(local.origin, local.direction) / dot(local.direction, local.direction);
        float gap = length(point_on(local, max(t, 0.0)));
        if (gap < least) {
            least = gap;
            chosen = i;
        }
    }
    if (chosen >= 0) {
        RECORD(sphere, object_scene_index(chosen));
        hit_sphere(ray_to_object(chosen, ray));
    }
#endif
}
