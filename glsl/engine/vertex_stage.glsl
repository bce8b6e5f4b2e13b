// What passes/phong.vert hands on for textures, patterns and the wireframe.
#include "engine/raster_layers.glsl"
#include "engine/spaces.glsl"
#include "engine/vertices.glsl"

out vec3 object_position;
out vec3 object_normal;
out vec3 barycentric;
out vec3 edge_distances;
flat out int triangle;
flat out int primitive;  // the triangle's place in the order of drawing
flat out int front_facing;

vec4 vertex_in_world;

Vertex next_vertex(mat4 model) {
    RECORD_ONLY_IF(false);
    primitive = VERTEX_ID / 3;
    triangle = nth_triangle(primitive);
    mat3 corners = mesh_positions(triangle);
    bool is_back = !faces_eye(corners, eye_of_scene());
    bool is_left_out = is_back && culls_back_faces == 1 || is_culled(0, triangle, !is_back) || !is_in_layer(triangle);
    // A triangle is left out by giving it no area.
    int corner = is_left_out && RECORDING == 0 ? 0 : VERTEX_ID % 3;
    object_position = mesh_position(triangle, corner);
    object_normal = mesh_normal(triangle, corner);
    barycentric = weights_of(corner);
    vertex_in_world = model * vec4(object_position, 1.0);

    vec3 next = mesh_position(triangle, (corner + 1) % 3), last = mesh_position(triangle, (corner + 2) % 3);
    float altitude = length(cross(mat3(model) * (object_position - next), normalize(mat3(model) * (last - next))));
    edge_distances = barycentric * altitude;
    Vertex v = fetch_vertex(triangle, corner);
    front_facing = int(v.front);
    RECORD_ONLY_IF(true);
    RECORD(in_model, v.position);
    return v;
}

vec4 to_framebuffer(vec4 clip) {
    RECORD(in_clip, clip);
#if RECORDING
    gl_PointSize = 1.0;
    return vec4(2.0 * (float(gl_VertexID) + 0.5) / float(records_a_row) - 1.0, 0.0, 0.0, 1.0);
#elif SPACES
    return flipped_and_shifted(projection_matrix() * view_matrix() * to_shown * vertex_in_world);
#else
    return flipped_and_shifted(clip);
#endif
}
