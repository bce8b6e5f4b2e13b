#include "lib/material.glsl"
#include "lib/nearest_hit.glsl"
#include "lib/ray_offset.glsl"
#include "lib/world_normal.glsl"

// What a ray found where it hit.
struct Surface {
    vec3 P;
    vec3 N;      // turned to face the ray
    bool front;  // whether the ray came from outside
    vec3 lift;   // P + lift is safely on the ray's side, and P - lift on the other
    Material material;
};

vec3 shape_normal(int shape, vec3 p) {
    if (shape == SPHERE) return normalize(p);
    if (shape == BOX) return box_normal(p);
    return shape == QUAD ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
}

Surface surface_at(Ray ray, Hit hit) {
    mat4x3 M = world_to_object(hit.object);
    Ray local = ray_to_object(hit.object, ray);
    vec3 p = point_on(local, hit.t);
    vec3 n = shape_normal(shape_of(hit.object), p);

    Surface s;
    s.P = point_on(ray, hit.t);
    s.front = dot(n, local.direction) < 0.0;
    s.N = world_normal(mat3(M), s.front ? n : -n);
    s.lift = s.N * ray_offset(ray, s.P, M, n);
    s.material = material_at(hit.object, p, n);
    RECORD(object, scene_index_of(hit.object));
    RECORD(front, s.front);
    return s;
}
