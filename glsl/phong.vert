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
    Vertex v = world_vertex(gl_VertexID);
    position = v.P;
    normal = v.N;
    object_position = mesh_position(gl_VertexID);
    object_normal = mesh_normal(gl_VertexID);
    corner_weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    edge_distances = corner_weights * v.altitude;
    triangle = gl_VertexID / 3;
    front = int(v.front);

    Lighting light = light_vertex(v, material_at(0, object_position, object_normal).shininess);
    diffuse_light = light.diffuse;
    specular_light = light.specular;

    gl_Position = project(v.P);
}
