#version 330 core
// The rasteriser's last stage: colour one pixel of a triangle.
#include "lib/channel.glsl"
#include "lib/record_corners.glsl"
#include "lib/vertex.glsl"
#include "lib/wireframe.glsl"

in vec3 position;
in vec3 normal;
in vec3 diffuse_light;
in vec3 specular_light;
in vec3 object_position;
in vec3 object_normal;
in vec3 corner_weights;
in vec3 edge_distances;
flat in int triangle;
flat in int front;

out vec4 result;

void main() {
    RECORD(object, scene_index_of(0));
    RECORD(triangle, triangle);
    RECORD(P, position);
    Material m = with_model(material_at(0, object_position, object_normal), 0, triangle, corner_weights);
    vec3 N = normalize(normal);  // blending shortens it
    RECORD(normal, N);

    // Per-pixel shading blends the normals and then lights; Gouraud lights and then blends.
    Lighting light = Lighting(diffuse_light, specular_light);
    if (SHADING == PER_PIXEL) light = lighting(position, N, to_eye(position), m.shininess);

    vec3 color = surface_color(m, light, front == 1);
    if (WIREFRAME == 1) color = wireframe(color, position, edge_distances);

    record_corners(triangle, corner_weights, m);
    result = OUTPUT(channel(color, length(position), N, ivec2(1, 0)));
}
