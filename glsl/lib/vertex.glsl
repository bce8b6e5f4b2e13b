// Takes a vertex of the object being drawn into the world, and lights it.
#include "lib/camera.glsl"
#include "lib/lighting.glsl"
#include "lib/mesh.glsl"
#include "lib/to_eye.glsl"
#include "lib/world_normal.glsl"

const int FLAT = 0, GOURAUD = 1, PER_PIXEL = 2;

uniform mat4 object_to_world;

// A rasteriser sees one triangle at a time, so it cannot know what blocks the light.
bool in_shadow(int light, vec3 P) { return false; }

struct Vertex {
    vec3 P;         // where it is
    vec3 N;         // its normal, on the side that the eye sees
    vec3 lit_at;    // where its light is worked out
    bool front;     // whether the eye sees the triangle's front
    float altitude; // its distance from the opposite edge
};

vec3 world_position(int vertex) {
    return (object_to_world * vec4(mesh_position(vertex), 1.0)).xyz;
}

Vertex world_vertex(int index) {
    int first = index - index % 3;
    vec3 a = mesh_position(first), b = mesh_position(first + 1), c = mesh_position(first + 2);
    mat3 to_object = mat3(world_to_object(0));
    vec3 face_normal = world_normal(to_object, cross(b - a, c - a));
    vec3 centre = (object_to_world * vec4((a + b + c) / 3.0, 1.0)).xyz;

    Vertex v;
    v.P = world_position(index);
    v.front = dot(cross(b - a, c - a), world_to_object(0) * vec4(EYE, 1.0) - a) > 0.0;
    v.N = SHADING == FLAT ? face_normal : world_normal(to_object, mesh_normal(index));
    v.N *= v.front ? 1.0 : -1.0;
    v.lit_at = SHADING == FLAT ? centre : v.P;
    vec3 next = world_position(first + (index + 1) % 3), last = world_position(first + (index + 2) % 3);
    v.altitude = length(cross(v.P - next, normalize(last - next)));
    return v;
}

Lighting light_vertex(Vertex v, float shininess) {
    return lighting(v.lit_at, v.N, to_eye(v.lit_at), shininess);
}
