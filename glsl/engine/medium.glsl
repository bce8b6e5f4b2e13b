// What fills space at a point. A ray refracts by the ratio of the indices on a face's two sides, and
// where glass objects overlap, the one with the smaller bounding box fills the overlap.
#include "engine/nearest_hit.glsl"

// As src/render/trace/glass.rs lists them: each object's rank by size, and whether it is a model of
// several shells; then each material's rank within its model.
uniform samplerData glass_ranks;

vec4 glass_texel(int entry, int texel) { return data_at(glass_ranks, entry); }
#include "generated/glass.glsl"

float outer_ior = 1.0;  // of what lies round all glass: air, or the pool's water

// The three innermost pieces of glass at a point.
struct Medium {
    int object;    // the innermost, or -1
    int triangle;  // if that is a model, one of the faces round it
    vec3 ranks;
    vec3 iors;
};

Medium within(Medium m, int object, int triangle, float rank_in_object, float ior) {
    float rank = glass_rank(object) + rank_in_object;
    if (ior == 0.0 || rank >= m.ranks.z || rank == m.ranks.x || rank == m.ranks.y) return m;
    if (rank < m.ranks.x) return Medium(object, triangle, vec3(rank, m.ranks.xy), vec3(ior, m.iors.xy));
    if (rank < m.ranks.y) return Medium(m.object, m.triangle, vec3(m.ranks.x, rank, m.ranks.y), vec3(m.iors.x, ior, m.iors.y));
    return Medium(m.object, m.triangle, vec3(m.ranks.xy, rank), vec3(m.iors.xy, ior));
}

// No material has an index below 1, so such an index is relative to the medium round it.
float index_of(Medium m) {
    float third = m.iors.z < 1.0 ? m.iors.z * outer_ior : m.iors.z;
    float second = m.iors.y < 1.0 ? m.iors.y * third : m.iors.y;
    return m.iors.x < 1.0 ? m.iors.x * second : m.iors.x;
}

bool has_several_shells(int object) {
    return glass_has_several_shells(object) == 1.0;
}

// A point is within a mesh if a ray from it leaves more often than it enters: the winding number.
// A model may have several kinds of glass, and the four smallest are counted apart.
Medium within_model(Medium m, int object, Ray local) {
    ivec4 windings = ivec4(0);
    vec4 iors = vec4(0.0), nearest = vec4(MISS), nearest_triangles = vec4(-1.0);
    Traversal walk = start_traversal(local, int(object_first_triangle(object)));
    while (has_work_left()) {
        int triangle = next_item(model_trees, walk, MISS);
        if (triangle < 0) break;
        vec3 weights;
        mat3 corners = mesh_positions(triangle);
        float t = hit_triangle(local, corners, weights), ior = glass_index(object, triangle);
        int material = glass_kind(object, triangle);
        int rank = material < 0 ? 0 : min(int(glass_rank(OBJECTS + material)), 3);
        bvec4 is_crossed = equal(ivec4(t < MISS && ior > 0.0 ? rank : -1), ivec4(0, 1, 2, 3));
        windings += ivec4(is_crossed) * (dot(face_normal(corners), local.direction) > 0.0 ? 1 : -1);
        iors = mix(iors, vec4(ior), is_crossed);
        vec4 ts = mix(vec4(MISS), vec4(t), is_crossed);
        nearest_triangles = mix(nearest_triangles, vec4(triangle), lessThan(ts, nearest));
        nearest = min(nearest, ts);
    }
    bvh_stack_size = walk.floor;
    // Closed shells that were exported inside out still enclose their glass.
    if (has_several_shells(object)) windings = abs(windings);
    for (int i = 0; i < 4; i++) m = within(m, object, int(nearest_triangles[i]), 0.25 * float(i), windings[i] > 0 ? iors[i] : 0.0);
    return m;
}

void meet_open(int object, int shape, Ray local, inout Hit nearest) {
    float t = hit_shape(shape, local);
    bool is_behind = dot(shape_normal(shape, point_on(local, t)), local.direction) > 0.0;
    if (t < nearest.t) nearest = Hit(t, is_behind ? object : -1, -1, vec3(0.0));
}

// `back` starts at the point. An open shape encloses nothing, so the nearest one that this ray meets decides.
void look_at_object(int object, Ray back, inout Medium m, inout Hit nearest_open) {
    if (!may_be_glass(object)) return;
    Ray local = ray_to_object(object, back);
    vec3 p = local.origin;
    float ior = glass_index(object, -1);
    if (is_open(object)) {
#define HIT_OPEN(shape) if (ior > 0.0 && has_shape(object, shape)) meet_open(object, shape, local, nearest_open);
        FOR_EACH_OPEN_SHAPE(HIT_OPEN)
    } else if (!is_mesh(object)) {
        m = within(m, object, -1, 0.0, object_contains(object, p) ? ior : 0.0);
    } else if (GLASS_SURFACES == 1) {
        // The slant keeps the ray off the diagonals of a mesh that is seen square on.
        vec3 slanted = normalize(back.direction + vec3(0.0173, 0.0311, -0.0237));
        m = within_model(m, object, Ray(p, normalize(mat3(world_to_object(object)) * slanted)));
    }
}

// The medium at X, for a ray that travels along D. The object `left_out` is not looked at.
Medium medium_at(vec3 X, vec3 D, int left_out) {
    Ray back = Ray(X, -D);
    Medium m = Medium(-1, -1, vec3(MISS), vec3(outer_ior));
    Hit nearest_open = Hit(MISS, -1, -1, vec3(0.0));
    for (int i = OBJECT_TREE == 1 ? FIRST_PLANE : 0; i < OBJECTS; i++) {
        if (i != left_out) look_at_object(i, back, m, nearest_open);
    }
#if OBJECT_TREE
    Traversal walk = start_traversal(back, 0);
    while (has_work_left()) {
        int i = next_item(object_tree, walk, GLASS_SURFACES == 1 ? MISS : 0.0);
        if (i < 0) break;
        if (i != left_out) look_at_object(i, back, m, nearest_open);
    }
    bvh_stack_size = 0;
#endif
    int quad = max(nearest_open.object, 0);
    return within(m, quad, -1, 0.0, nearest_open.object < 0 ? 0.0 : glass_index(quad, -1));
}

// Finds what absorbs along a ray, as far as `t`, for it and for the shadow rays from its end.
Medium enter_medium(Ray ray, float t) {
    Medium m = medium_at(point_on(ray, t < MISS ? 0.5 * t : 0.0), ray.direction, -1);
    if (ABSORPTION == 1) absorption_here = m.object < 0 ? vec3(0.0) : glass_absorption(m.object, m.triangle);
    return m;
}

// The two sides of a face of glass.
struct Boundary {
    float before, beyond;  // the indices on the ray's side and on the other
    int owner;             // whose surface it is; -1 if other glass fills both sides
};

// `across` leads from the hit point P to the ray's side, past any face that touches this one.
Boundary boundary_at(Hit hit, vec3 P, vec3 across, vec3 D, bool front, float ior) {
    // The side that the ray came from says whether it is in the object, also if that has a rim.
    bool is_known = !has_several_shells(hit.object);
    Medium before, beyond = Medium(-1, -1, vec3(MISS), vec3(1.0));
    for (int side = 0; side < 2; side++) {
        before = beyond;
        beyond = medium_at(side == 0 ? P + across : P - across, D, is_known && !is_open(hit.object) ? hit.object : -1);
        beyond = within(beyond, hit.object, -1, 0.0, is_known && front == (side == 1) ? ior : 0.0);
    }
    int innermost = before.ranks.x <= beyond.ranks.x ? before.object : beyond.object;
    bool is_hidden = before.object == beyond.object && innermost != hit.object;
    return Boundary(index_of(before), index_of(beyond), is_hidden ? -1 : innermost);
}
