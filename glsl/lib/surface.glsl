#include "lib/medium.glsl"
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

// Near an outline, a blended normal would mirror the ray into its own triangle, where the light is
// lost. This is the nearest normal that mirrors it just above.
vec3 reflecting_normal(vec3 N, vec3 flat_N, vec3 D) {
    vec3 R = reflect(D, N);
    float shortfall = min(-0.5 * dot(D, flat_N), 0.1) - dot(R, flat_N);
    return shortfall > 0.0 ? normalize(normalize(R + shortfall * flat_N) - D) : N;
}

// Blended normals let in rays that a true curve would not, and then mirror them round the inside for
// good. So where total reflection may be the blend's doing, the triangle's own normal decides.
vec3 releasing_normal(Surface s, vec3 D) {
    float eta = s.front ? 1.0 / s.material.ior : s.material.ior, critical_cos2 = 1.0 - 1.0 / (eta * eta);
    float blended = dot(D, s.N), tilted = dot(D, normalize(mix(s.N, s.flat_N, 4.0)));
    return blended * blended <= critical_cos2 && tilted < -sqrt(max(critical_cos2, 0.0)) ? s.flat_N : s.N;
}

// Makes the material's `ior` relative to the medium on the face's other side.
Surface between_media(Surface s, Hit hit, vec3 D) {
    Material m = s.material;
    // A ray that goes on must also pass the faces that touch this one.
    vec3 across = s.flat_N * max(dot(s.lift, s.flat_N), touching_distance(hit.object, s.P));
    if (OVERLAPS == 1 || m.ior == 1.0) s.lift = across;
    if (OVERLAPS == 0) return s;

    Boundary b = boundary_at(hit, s.P, across, D, s.front, m.ior);
    if (b.owner >= 0 && b.owner != hit.object && !is_among(b.owner, FIRST_MODEL, FIRST_PLANE)) {
        vec3 p = world_to_object(b.owner) * vec4(s.P, 1.0);
        m = material_at(b.owner, p, shape_normal(b.owner, p));
    }
    if (b.owner < 0) m = Material(m.color, vec3(0.0), 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, false);
    m.ior = b.before == b.beyond ? 1.0 : s.front ? b.beyond / b.before : b.before / b.beyond;
    // Glass within glass of the same index reflects nothing, and so has no highlight.
    if (m.ior == 1.0 && b.before > 1.0) m.specular = 0.0;
    s.material = m;
    return s;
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
        if (s.material.mirror + s.material.glass > 0.0) s.N = reflecting_normal(s.N, s.flat_N, ray.direction);
        RECORD(triangle, hit.triangle - int(object_part(hit.object, 8).w));
    }
    if (GLASS == 1 && s.material.glass > 0.0) {
        s = between_media(s, hit, ray.direction);
        if (on_model) s.N = releasing_normal(s, ray.direction);
    }
    RECORD(object, scene_index_of(hit.object));
    RECORD(normal, s.N);
    return s;
}
