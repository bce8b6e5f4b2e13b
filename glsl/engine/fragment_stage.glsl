// What passes/phong.frag gets from engine/vertex_stage.glsl, and where its colour goes.
#include "engine/channel.glsl"
#include "engine/vertices.glsl"
#include "lib/lighting.glsl"
#include "lib/to_eye.glsl"
#include "lib/wireframe.glsl"
#include "lib/world_normal.glsl"

uniform mat4 model;

in vec3 object_position;
in vec3 object_normal;
in vec3 barycentric;
in vec3 edge_distances;
flat in int triangle;
flat in int front_facing;

out vec4 result;

Material fragment_material() {
    RECORD(object, object_scene_index(0));
    RECORD(triangle, triangle);
    return with_model(material_at(0, object_position, object_normal), 0, triangle, barycentric);
}

// A vertex shader cannot keep records, so the inspector lights the three vertices again from here.
void record_vertices(Material m) {
    for (int corner = 0; corner < 3; corner++) {
        Vertex v = fetch_vertex(triangle, corner);
        RECORD(corner, (model * vec4(v.position, 1.0)).xyz);
        RECORD(corner_weight, barycentric[corner]);
        if (SHADING == SHADING_PIXEL) continue;
        vec3 P = (model * vec4(v.lit_at, 1.0)).xyz, N = world_normal(mat3(world_to_object(0)), v.normal);
        vec3 color = surface_color(m, lighting(P, N, to_eye(P), m.shininess), front_facing == 1);
        RECORD(corner_color, color);
    }
}

void write_fragment(vec3 color, vec3 P, vec3 N, Material m) {
    if (WIREFRAME == 1) color = wireframe(color, P, edge_distances);
    RECORD(P, P);
    RECORD(normal, N);
    if (RECORDING == 1) record_vertices(m);
    result = OUTPUT(channel(color, length(P), N, ivec2(1, 0)));
}
