#include "lib/model_material.glsl"
#include "lib/nearest_hit.glsl"
#include "lib/ray_offset.glsl"
#include "lib/world_normal.glsl"

// What a ray found where it hit.
struct Surface {
    vec3 P;
    vec3 N;       // for shading, turned to face the ray
    vec3 flat_N;  // the same, but of the triangle itself where a model's normals are blended
    bool front;   // whether the ray came from outside
    vec3 lift;    // P + lift is safely on the ray's side, and P - lift on the other
    vec3 lit_at;  // where shadow rays start
    Material material;
};

// Whether an object is of the shape that runs from `first` up to `end` in the sorted list.
bool is_among(int object, int first, int end) {
    return first < end && (first == 0 || object >= first) && (end == OBJECTS || object < end);
}

vec3 shape_normal(int object, vec3 p) {
    if (is_among(object, 0, FIRST_QUAD)) return normalize(p);
    if (is_among(object, FIRST_BOX, FIRST_MODEL)) return box_normal(p);
    return is_among(object, FIRST_QUAD, FIRST_BOX) ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
}

// Blended normals make a flat triangle look curved, but its shadows would still show facets. This
// is the step from a point on it out to the curved surface that they stand for.
vec3 bulge(mat3 corners, mat3 normals, vec3 weights) {
    vec3 p = corners * weights;
    vec3 below = vec3(dot(corners[0] - p, normals[0]), dot(corners[1] - p, normals[1]), dot(corners[2] - p, normals[2]));
    return normals * (weights * max(below, 0.0));
}

Surface surface_at(Ray ray, Hit hit) {
    mat4x3 M = world_to_object(hit.object);
    Ray local = ray_to_object(hit.object, ray);
    vec3 p = point_on(local, hit.t);
    bool on_model = FIRST_PLANE > FIRST_MODEL && hit.triangle >= 0;
    vec3 n = on_model ? face_normal(mesh_positions(hit.triangle)) : shape_normal(hit.object, p);

    Surface s;
    s.P = point_on(ray, hit.t);
    s.front = dot(n, local.direction) < 0.0;
    float side = s.front ? 1.0 : -1.0;
    s.N = s.flat_N = world_normal(mat3(M), side * n);
    // A triangle's hit is worked out from more numbers than a shape's, so it is rounded more.
    s.lift = s.N * ray_offset(ray, s.P, M, n) * (on_model ? 4.0 : 1.0);
    s.lit_at = s.P + s.lift;
    s.material = material_at(hit.object, p, n);
    if (on_model) {
        mat3 normals = side * mesh_normals(hit.triangle);
        s.N = world_normal(mat3(M), normals * hit.weights);
        // At an outline a blended normal can face away from the ray; it is turned just far enough back.
        s.N = normalize(s.N - max(dot(s.N, ray.direction) + 0.001, 0.0) * ray.direction);
        s.lit_at += inverse(mat3(M)) * bulge(mesh_positions(hit.triangle), normals, hit.weights);
        s.material = with_model(s.material, hit.object, hit.triangle, hit.weights);
        RECORD(triangle, hit.triangle - int(object_part(hit.object, 8).w));
    }
    RECORD(object, scene_index_of(hit.object));
    RECORD(normal, s.N);
    return s;
}
