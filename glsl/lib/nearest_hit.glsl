#include "lib/box.glsl"
#include "lib/bvh.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/mesh.glsl"
#include "lib/objects.glsl"
#include "lib/sphere.glsl"
#include "lib/triangle.glsl"

uniform samplerBuffer object_tree;  // over the scene's objects, when they are many
uniform samplerBuffer model_trees;  // over each model's triangles

struct Hit {
    float t;
    int object;    // -1 for none
    int triangle;  // of a model, with its corners' weights
    vec3 weights;
};

Hit nearer(Hit hit, int object, float t) {
    if (t < hit.t) hit = Hit(t, object, -1, vec3(0.0));
    return hit;
}

// With `any`, the first hit found will do, as for a shadow.
Hit hit_model(Hit hit, int object, Ray local, bool any) {
    Walk walk = start_walk(local, int(object_part(object, 8).x));
    while (!(any && hit.object >= 0)) {
        int triangle = next_item(model_trees, walk, hit.t);
        if (triangle < 0) break;
        vec3 weights;
        float t = hit_triangle(local, mesh_positions(triangle), weights);
        if (t < hit.t) hit = Hit(t, object, triangle, weights);
    }
    unopened_count = walk.floor;
    return hit;
}

// Objects are sorted by shape. A few are each tested in turn, and many by way of their boxes.
Hit first_hit(Ray ray, float t_max, bool any) {
    RECORD_ONLY_IF(false);
    Hit hit = Hit(t_max, -1, -1, vec3(0.0));
    for (int i = FIRST_PLANE; i < OBJECTS; i++) hit = nearer(hit, i, hit_plane(ray_to_object(i, ray)));
#if OBJECT_TREE
    Walk walk = start_walk(ray, 0);
    while (!(any && hit.object >= 0)) {
        int i = next_item(object_tree, walk, hit.t);
        if (i < 0) break;
        Ray local = ray_to_object(i, ray);
        if (FIRST_QUAD > 0 && i < FIRST_QUAD) hit = nearer(hit, i, hit_sphere(local));
        if (FIRST_BOX > FIRST_QUAD && i >= FIRST_QUAD && i < FIRST_BOX) hit = nearer(hit, i, hit_quad(local));
        if (FIRST_MODEL > FIRST_BOX && i >= FIRST_BOX && i < FIRST_MODEL) hit = nearer(hit, i, hit_box(local));
        if (FIRST_PLANE > FIRST_MODEL && i >= FIRST_MODEL) hit = hit_model(hit, i, local, any);
    }
    unopened_count = 0;
#else
    for (int i = 0; i < FIRST_QUAD; i++) hit = nearer(hit, i, hit_sphere(ray_to_object(i, ray)));
    for (int i = FIRST_QUAD; i < FIRST_BOX; i++) hit = nearer(hit, i, hit_quad(ray_to_object(i, ray)));
    for (int i = FIRST_BOX; i < FIRST_MODEL; i++) hit = nearer(hit, i, hit_box(ray_to_object(i, ray)));
    if (FIRST_PLANE > FIRST_MODEL) {
        for (int i = FIRST_MODEL; i < FIRST_PLANE; i++) hit = hit_model(hit, i, ray_to_object(i, ray), any);
    }
#endif
    RECORD_ONLY_IF(true);
    if (hit.object < 0) hit = Hit(MISS, 0, -1, vec3(0.0));
    return hit;
}

int rays_traced = 0;

Hit nearest_hit(Ray ray) {
    rays_traced++;
    return first_hit(ray, MISS, false);
}

// Whether anything lies on the ray before `reach`.
bool is_blocked(Ray ray, float reach) {
    if (SHADOWS == 0) return false;
    rays_traced++;
    // The inspector names the nearest blocker; a picture needs only to know that there is one.
    Hit hit = first_hit(ray, reach, RECORDING == 0);
    RECORD(shadow_origin, ray.origin);
    RECORD(shadow_direction, ray.direction);
    RECORD(shadow_reach, reach);
    RECORD(shadow_t, hit.t);
    RECORD(blocker, scene_index_of(hit.object));
    return hit.t < MISS;
}
