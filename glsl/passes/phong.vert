#version 330 core
// The rasteriser's first stage: places each vertex and, for flat and Gouraud shading, lights it.
#include "engine/local_shading.glsl"
#include "engine/matrices.glsl"
#include "engine/vertex_stage.glsl"
#include "lib/to_eye.glsl"
#include "lib/world_normal.glsl"

uniform mat4 model;  // from the object's own space to the world

// Each of these reaches the fragment shader interpolated between the triangle's three vertices.
out vec3 position;
out vec3 normal;
out vec3 diffuse_light;
out vec3 specular_light;

void main() {
    Vertex v = next_vertex(model);  // in place of vertex attributes

    mat4 view = view_matrix(), projection = projection_matrix();
    vec4 in_world = model * vec4(v.position, 1.0);
    vec4 in_view = view * in_world;
    vec4 in_clip = projection * in_view;
    gl_Position = to_framebuffer(in_clip);

    position = in_world.xyz;
    mat3 inverse_model = mat3(world_to_object(0));
    normal = world_normal(inverse_model, v.normal);

    // Gouraud shading lights the vertex itself, and flat shading its triangle's centre.
    vec3 P = (model * vec4(v.lit_at, 1.0)).xyz;
    Lighting light = light_on(v.material, P, normal, to_eye(P), v.front);
    diffuse_light = light.diffuse;
    specular_light = light.specular;
}
