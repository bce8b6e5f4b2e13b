#include "lib/box.glsl"
#include "lib/bvh.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/glass.glsl"
#include "lib/mesh.glsl"
#include "lib/objects.glsl"
#include "lib/sphere.glsl"
#include "lib/triangle.glsl"
#include "lib/work.glsl"

uniform samplerBuffer object_tree;  // over the scene's objects, when they are many
uniform samplerBuffer model_trees;  // over each model's triangles

struct Hit {
    float t;
    int object;    // -1 for none
    int triangle;  // of a model, with its corners' weights
    vec3 weights;
};

// A face of glass counts as lying a little farther along the ray, so that a floor which it rests on
// is hit first, and is seen through the glass. This is how much of the nearest hit's t is owed to that.
float setback = 0.0;

// `n` is the normal of the face that `other` has hit, in its object's space.
Hit nearer(Hit hit, Hit other, Ray ray, vec3 n) {
    float farther = 0.0;
    if (may_be_glass(other.object) && glass_index(other.object, other.triangle) > 0.0) {
        vec3 N = transpose(mat3(world_to_object(other.object))) * n;
        float cos_in = abs(dot(N, ray.direction)) * inversesqrt(dot(N, N));
        farther = touching_distance(other.object, point_on(ray, other.t)) / max(cos_in, 0.01);
    }
    other.t += farther;
    if (!(other.t < hit.t)) return hit;
    setback = farther;
    return other;
}

Hit nearer_plane(Hit hit, int object, Ray ray) {
    return nearer(hit, Hit(hit_plane(ray_to_object(object, ray)), object, -1, vec3(0.0)), ray, vec3(0.0, 1.0, 0.0));
}

Hit nearer_quad(Hit hit, int object, Ray ray) {
    return nearer(hit, Hit(hit_quad(ray_to_object(object, ray)), object, -1, vec3(0.0)), ray, vec3(0.0, 0.0, 1.0));
}

Hit nearer_sphere(Hit hit, int object, Ray ray) {
    Ray local = ray_to_object(object, ray);
    float t = hit_sphere(local);
    return nearer(hit, Hit(t, object, -1, vec3(0.0)), ray, point_on(local, t));
}

Hit nearer_box(Hit hit, int object, Ray ray) {
    Ray local = ray_to_object(object, ray);
    float t = hit_box(local);
    return nearer(hit, Hit(t, object, -1, vec3(0.0)), ray, box_normal(point_on(local, t)));
}

// With `any`, the first hit found will do, as for a shadow.
Hit nearer_model(Hit hit, int object, Ray ray, bool any) {
    Ray local = ray_to_object(object, ray);
    Walk walk = start_walk(local, int(object_part(object, 8).x));
    while (has_work_left()) {
        if (any && hit.object >= 0) break;
        int triangle = next_item(model_trees, walk, hit.t);
        if (triangle < 0) break;
        vec3 weights;
        mat3 corners = mesh_positions(triangle);
        float t = hit_triangle(local, corners, weights);
        hit = nearer(hit, Hit(t, object, triangle, weights), ray, face_normal(corners));
    }
    unopened_count = walk.floor;
    return hit;
}

// Objects are sorted by shape. A few are each tested in turn, and many by way of their boxes.
Hit first_hit(Ray ray, float t_max, bool any) {
    RECORD_ONLY_IF(false);
    work_of_rays += WORK_A_RAY;
    Hit hit = Hit(t_max, -1, -1, vec3(0.0));
    for (int i = FIRST_PLANE; i < OBJECTS; i++) hit = nearer_plane(hit, i, ray);
#if OBJECT_TREE
    Walk walk = start_walk(ray, 0);
    while (has_work_left()) {
        if (any && hit.object >= 0) break;
        int i = next_item(object_tree, walk, hit.t);
        if (i < 0) break;
        if (FIRST_QUAD > 0 && i < FIRST_QUAD) hit = nearer_sphere(hit, i, ray);
        if (FIRST_BOX > FIRST_QUAD && i >= FIRST_QUAD && i < FIRST_BOX) hit = nearer_quad(hit, i, ray);
        if (FIRST_MODEL > FIRST_BOX && i >= FIRST_BOX && i < FIRST_MODEL) hit = nearer_box(hit, i, ray);
        if (FIRST_PLANE > FIRST_MODEL && i >= FIRST_MODEL) hit = nearer_model(hit, i, ray, any);
    }
    unopened_count = 0;
#else
    for (int i = 0; i < FIRST_QUAD; i++) hit = nearer_sphere(hit, i, ray);
    for (int i = FIRST_QUAD; i < FIRST_BOX; i++) hit = nearer_quad(hit, i, ray);
    for (int i = FIRST_BOX; i < FIRST_MODEL; i++) hit = nearer_box(hit, i, ray);
    if (FIRST_PLANE > FIRST_MODEL) {
        for (int i = FIRST_MODEL; i < FIRST_PLANE; i++) hit = nearer_model(hit, i, ray, any);
    }
#endif
    RECORD_ONLY_IF(true);
    hit.t -= setback;
    // Once a pixel has given up, its rays hit nothing, and so lead to no more.
    if (!has_work_left() || hit.object < 0) hit = Hit(MISS, 0, -1, vec3(0.0));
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
