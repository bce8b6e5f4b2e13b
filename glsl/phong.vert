#version 330 core
// The rasteriser's first stage: place each vertex and, for flat and Gouraud shading, light it.
#include "lib/projection.glsl"
#include "lib/vertex.glsl"

// Each of these reaches the fragment shader blended between the triangle's three vertices.
out vec3 position;
out vec3 normal;
out vec3 diffuse_light;
out vec3 specular_light;
out vec3 object_position;
out vec3 object_normal;
out vec3 corner_weights;
out vec3 edge_distances;
flat out int triangle;
flat out int front;

void main() {
    int corner = gl_VertexID % 3;
    triangle = gl_VertexID / 3;
    Vertex v = world_vertex(triangle, corner);
    position = v.P;
    normal = v.N;
    object_position = mesh_position(triangle, corner);
    object_normal = mesh_normal(triangle, corner);
    corner_weights = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));
    edge_distances = corner_weights * v.altitude;
    front = int(v.front);

    Material m = with_model(material_at(0, object_position, object_normal), 0, triangle, corner_weights);
    Lighting light = light_vertex(v, m.shininess);
    diffuse_light = light.diffuse;
    specular_light = light.specular;

    gl_Position = project(v.P);
}
