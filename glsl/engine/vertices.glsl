// Hands the rasteriser its vertices. They come from engine/mesh.glsl, and the object drawn is object 0.
#include "engine/model_material.glsl"
#include "engine/projection.glsl"
#include "engine/shadow_maps.glsl"
#include "generated/shading.glsl"

uniform int culls_back_faces;

// In the object's space.
struct Vertex {
    vec3 position;
    vec3 normal;  // on the side that the eye sees
    vec3 lit_at;  // the position, or for flat shading the triangle's centre
    bool front;
    Material material;
};

// `eye` is a homogeneous point of the world.
bool faces_eye(mat3 corners, vec4 eye) {
    return dot(face_normal(corners), world_to_object(0) * eye - eye.w * corners[0]) > 0.0;
}

vec3 weights_of(int corner) {
    return vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
}

Vertex fetch_vertex(int triangle, int corner) {
    mat3 corners = mesh_positions(triangle);
    vec3 p = mesh_position(triangle, corner);
    vec3 n = SHADING == SHADING_FLAT ? face_normal(corners) : mesh_normal(triangle, corner);
    vec3 lit_at = SHADING == SHADING_FLAT ? corners * vec3(1.0 / 3.0) : p;
    Material m = with_model(material_at(0, p, n), 0, triangle, weights_of(corner));
    bool front = faces_eye(corners, homogeneous_eye());
    return Vertex(p, front ? n : -n, lit_at, front, m);
}
