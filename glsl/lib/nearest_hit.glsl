#include "lib/box.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/objects.glsl"
#include "lib/sphere.glsl"

struct Hit {
    float t;
    int object;
};

Hit nearer(Hit hit, int object, float t) {
    if (t < hit.t) hit = Hit(t, object);
    return hit;
}

// Tests the ray against every object. They are sorted by shape, so each shape has its own loop.
Hit nearest_hit(Ray ray) {
    RECORD_ONLY_IF(false);
    Hit hit = Hit(MISS, 0);
    for (int i = 0; i < FIRST_QUAD; i++) hit = nearer(hit, i, hit_sphere(ray_to_object(i, ray)));
    for (int i = FIRST_QUAD; i < FIRST_BOX; i++) hit = nearer(hit, i, hit_quad(ray_to_object(i, ray)));
    for (int i = FIRST_BOX; i < FIRST_PLANE; i++) hit = nearer(hit, i, hit_box(ray_to_object(i, ray)));
    for (int i = FIRST_PLANE; i < OBJECTS; i++) hit = nearer(hit, i, hit_plane(ray_to_object(i, ray)));
    RECORD_ONLY_IF(true);
    return hit;
}
