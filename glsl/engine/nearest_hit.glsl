// Finds what a ray hits first.
#include "engine/glass.glsl"
#include "engine/lights.glsl"
#include "engine/shape_ranges.glsl"
#include "engine/work_limit.glsl"
#include "lib/beer.glsl"
#include "lib/random.glsl"
#include "lib/triangle.glsl"

uniform samplerData object_tree;  // over the scene's objects, when they are many
uniform samplerData model_trees;  // over each model's triangles

struct Hit {
    float t;
    int object;    // -1 for none
    int triangle;  // of a model, with its corners' weights
    vec3 weights;
};

// A face of glass counts as lying a little farther along the ray, so that a floor which it rests on
// is hit first, and is seen through the glass. This is how much of the nearest hit's t is owed to that.
float setback = 0.0;

// Whether the first hit found will do, as for a shadow.
bool any_hit = false;

// Of the glass that the latest ray ran through.
vec3 absorption_here = vec3(0.0);

bool is_shadow_ray = false;

// Light from a point is stopped by the faces that it meets from the front, and its shadow ray runs the other way.
bool is_reversed = false;

#if ALPHA || SINGLE_SIDED
// What is partly transparent dims a shadow ray. It stops a path by chance, and Whitted's tracer splits there.
bool stops_ray(int object, int triangle, vec3 weights, bool front) {
    float alpha = coverage(object, triangle, weights, front != is_reversed);
    if (BLENDING == 0 || alpha == 0.0 || alpha == 1.0) return alpha > 0.0;
    if (is_shadow_ray) shadow_transmittance *= 1.0 - alpha;
    if (is_shadow_ray || PATHS == 0) return !is_shadow_ray;
    return random() < alpha;
}
#endif

// `n` is the normal of the face that is hit, in its object's space.
float setback_at(int object, int triangle, Ray ray, float t, vec3 n) {
    if (any_hit || !may_be_glass(object) || glass_index(object, triangle) == 0.0) return 0.0;
    vec3 N = transpose(mat3(world_to_object(object))) * n;
    float cos_in = abs(dot(N, ray.direction)) * inversesqrt(dot(N, N));
    return touching_distance(object, point_on(ray, t)) / max(cos_in, 0.01);
}

Hit nearer(Hit hit, Hit other, Ray ray, vec3 n) {
    float farther = setback_at(other.object, other.triangle, ray, other.t, n);
    other.t += farther;
    if (!(other.t < hit.t)) return hit;
    setback = farther;
    return other;
}

Hit nearer_shape(Hit hit, int object, int shape, Ray ray) {
    Ray local = ray_to_object(object, ray);
    float t = hit_shape(shape, local);
    return nearer(hit, Hit(t, object, -1, vec3(0.0)), ray, shape_normal(shape, point_on(local, t)));
}

// Each turn opens a node and tests a triangle, so that no pixel waits while its neighbours do the other.
Hit nearer_model(Hit hit, int object, Ray ray) {
    Ray local = ray_to_object(object, ray);
    float scale = length(local.direction), t_max = min(scale * hit.t, MISS);
    local.direction /= scale;
    Traversal walk = start_traversal(local, int(object_first_triangle(object)));
    Hit nearest = Hit(MISS, object, NONE_LEFT, vec3(0.0));
    bool is_done;
    do {
        advance(model_trees, walk, t_max);
        int triangle = take_item(walk);
        mat3 corners = mesh_positions(max(triangle, 0));
        vec3 weights;
        float t = hit_triangle(local, corners, weights), farther = 0.0;
        bool stops = triangle != NONE_LEFT && t < t_max;
#if ALPHA || SINGLE_SIDED
        if (stops) stops = stops_ray(object, triangle, weights, dot(face_normal(corners), local.direction) < 0.0);
#endif
#if MODEL_MATERIALS && GLASS_OBJECTS
        // A model's glass may rest on its other parts.
        farther = scale * setback_at(object, max(triangle, 0), ray, t / scale, face_normal(corners));
#endif
        if (stops && t + farther < t_max) {
            nearest = Hit(t, object, triangle, weights);
            t_max = t + farther;
        }
        is_done = is_over(walk) || any_hit && max(nearest.triangle, hit.object) >= 0;
    } while (has_work_left() && !is_done);
    bvh_stack_size = walk.floor;

    if (nearest.triangle == NONE_LEFT) return hit;
    nearest.t /= scale;
    return nearer(hit, nearest, ray, face_normal(mesh_positions(nearest.triangle)));
}

// A few objects are each tested in turn, and many by way of their boxes.
Hit first_hit(Ray ray, float t_max, bool is_any_enough) {
    RECORD_ONLY_IF(false);
    any_hit = is_any_enough;
    setback = 0.0;
    work_of_rays += WORK_A_RAY;
    Hit hit = Hit(t_max, -1, -1, vec3(0.0));
    for (int i = FIRST_PLANE; i < OBJECTS; i++) hit = nearer_shape(hit, i, SHAPE_PLANE, ray);
#if OBJECT_TREE
    Traversal walk = start_traversal(ray, 0);
    while (has_work_left()) {
        if (any_hit && hit.object >= 0) break;
        int i = next_item(object_tree, walk, hit.t);
        if (i < 0) break;
#define TEST_ONE(shape) if (has_shape(i, shape)) hit = nearer_shape(hit, i, shape, ray);
        FOR_EACH_BOUNDED_SHAPE(TEST_ONE)
        if (is_mesh(i)) hit = nearer_model(hit, i, ray);
    }
    bvh_stack_size = 0;
#else
#define TEST_ALL(shape) for (int i = SHAPE_RANGE[shape].x; i < SHAPE_RANGE[shape].y; i++) hit = nearer_shape(hit, i, shape, ray);
    FOR_EACH_BOUNDED_SHAPE(TEST_ALL)
    if (FIRST_PLANE > FIRST_MESH) {
        for (int i = FIRST_MESH; i < FIRST_PLANE; i++) hit = nearer_model(hit, i, ray);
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
    is_shadow_ray = is_reversed = false;
    return first_hit(ray, MISS, false);
}

// Whether anything lies on the ray before `t_max`.
bool trace_shadow(Ray ray, float t_max, bool is_point_light) {
    if (SHADOWS == 0) return false;
    rays_traced++;
    is_shadow_ray = true;
    is_reversed = is_point_light;
    shadow_transmittance = ABSORPTION == 1 ? beer(absorption_here, t_max) : vec3(1.0);
    // The inspector names the nearest blocker; a picture needs only to know that there is one.
    Hit hit = first_hit(ray, t_max, RECORDING == 0);
    RECORD(shadow_origin, ray.origin);
    RECORD(shadow_direction, ray.direction);
    RECORD(shadow_reach, t_max);
    RECORD(shadow_t, hit.t);
    RECORD(blocker, object_scene_index(hit.object));
    if (BLENDING + ABSORPTION > 0) { RECORD(shadow_left, shadow_transmittance); }
    return hit.t < MISS;
}

bool is_occluded(Ray ray, float t_max) {
    return trace_shadow(ray, t_max, true);
}
