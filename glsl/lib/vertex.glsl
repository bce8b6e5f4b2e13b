// Takes a vertex of the object being drawn into the world, and lights it.
#include "lib/camera.glsl"
#include "lib/lighting.glsl"
#include "lib/mesh.glsl"
#include "lib/model_material.glsl"
#include "lib/to_eye.glsl"
#include "lib/world_normal.glsl"

const int FLAT = 0, GOURAUD = 1, PER_PIXEL = 2;

uniform mat4 object_to_world;

// A rasteriser sees one triangle at a time, so it cannot know what blocks the light.
bool in_shadow(int light, vec3 P) { return false; }

struct Vertex {
    vec3 P;          // where it is
    vec3 N;          // its normal, on the side that the eye sees
    vec3 lit_at;     // where its light is worked out
    bool front;      // whether the eye sees the triangle's front
    float altitude;  // its distance from the opposite edge
};

vec3 to_world(vec3 p) {
    return (object_to_world * vec4(p, 1.0)).xyz;
}

Vertex world_vertex(int triangle, int corner) {
    mat3 corners = mesh_positions(triangle);
    vec3 n = SHADING == FLAT ? face_normal(corners) : mesh_normal(triangle, corner);
    vec3 next = to_world(mesh_position(triangle, (corner + 1) % 3));
    vec3 last = to_world(mesh_position(triangle, (corner + 2) % 3));

    Vertex v;
    v.P = to_world(mesh_position(triangle, corner));
    v.front = dot(face_normal(corners), world_to_object(0) * vec4(EYE, 1.0) - corners[0]) > 0.0;
    v.N = world_normal(mat3(world_to_object(0)), v.front ? n : -n);
    v.lit_at = SHADING == FLAT ? to_world(corners * vec3(1.0 / 3.0)) : v.P;
    v.altitude = length(cross(v.P - next, normalize(last - next)));
    return v;
}

Lighting light_vertex(Vertex v, float shininess) {
    return lighting(v.lit_at, v.N, to_eye(v.lit_at), shininess);
}
