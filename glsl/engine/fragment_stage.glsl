// What passes/phong.frag gets from engine/vertex_stage.glsl, and where its colour goes.
#include "engine/depth_buffer.glsl"
#include "engine/projection.glsl"
#include "engine/raster_layers.glsl"
#include "engine/local_shading.glsl"
#include "engine/spaces.glsl"
#include "engine/vertices.glsl"
#include "lib/barycentric.glsl"
#include "lib/perspective_correction.glsl"
#include "lib/to_eye.glsl"
#include "lib/wireframe.glsl"
#include "lib/world_normal.glsl"

#if SEES_THROUGH
#include "engine/see_through.glsl"
#endif

uniform mat4 model;

in vec3 object_position;
in vec3 object_normal;
in vec3 barycentric;
in vec3 edge_distances;
flat in int triangle;
flat in int primitive;
flat in int front_facing;

out vec4 result;

vec3 corner_in_world(int corner) {
    return (model * vec4(mesh_position(triangle, corner), 1.0)).xyz;
}

// The weights of the triangle's vertices. The GPU interpolates them, and this is the same sum written out.
vec3 weights_by_hand() {
    vec3 a = corner_in_world(0), b = corner_in_world(1), c = corner_in_world(2);
    vec3 w = is_orthographic ? vec3(1.0) : vec3(depth_of(a), depth_of(b), depth_of(c));
    // A vertex that is level with the eye has no place on the screen.
    if (any(lessThan(abs(w), vec3(1e-3 * largest(abs(w)))))) return barycentric;
    return clamp(perspective_correct(barycentric_weights(pixel_of(a), pixel_of(b), pixel_of(c), PIXEL), w), 0.0, 1.0);
}

vec3 fragment_weights;

Material fragment_material(vec3 P) {
    RECORD(object, object_scene_index(0));
    RECORD(triangle, triangle);
    mat3 corners = mesh_positions(triangle), to_object = mat3(world_to_object(0));
    fragment_weights = OWN_WEIGHTS == 1 ? weights_by_hand() : barycentric;
    vec3 p = OWN_WEIGHTS == 1 ? corners * fragment_weights : object_position;
#if SPACES
    footprint = sample_width * mat2x3(dFdx(p), dFdy(p));
#else
    set_footprint(0, steps_from_camera(P), to_eye(P), face_normal(corners));
#endif
    float side = front_facing == 1 ? 1.0 : -1.0;
    vec3 curved = mat3(model) * terminator_offset(corners, side * mesh_normals(triangle), barycentric);
    set_receiver(world_normal(to_object, side * face_normal(corners)), curved);
    Material m = with_model(material_at(0, p, object_normal), 0, triangle, fragment_weights);
    return with_texture(m, 0, p, face_normal(corners), triangle, fragment_weights);
}

// Light that was worked out at the vertices is dimmed by the share of it that reaches this pixel.
Lighting with_shadows(Lighting light, vec3 P, vec3 N) {
    if (SHADOW_MAPS == 0 || SHADING == SHADING_PIXEL) return light;
    vec3 reaching = vec3(1e-20), all_light = reaching;
    for (int i = 0; i < light_count; i++) {
        vec3 arriving = light_color(i, P) * max(cosine(N, to_light(i, P)), 1e-3);
        all_light += arriving;
        reaching += arriving * share_of_light(i, P);
    }
    return Lighting(light.diffuse * reaching / all_light, light.specular * reaching / all_light);
}

// A normal map needs light at each pixel.
vec3 fragment_normal(vec3 N, Material m) {
    if (MAPS == 0 || SHADING != SHADING_PIXEL || m.mapped_normal.xy == vec2(0.0)) return N;
    vec3 n = with_normal_map(object_normal, m, 0, triangle, fragment_weights);
    return world_normal(mat3(world_to_object(0)), front_facing == 1 ? n : -n);
}

// The inspector lights the three vertices again from here, in this fragment's colour.
void record_vertices(Material m) {
    reads_shadow_maps = false;
    for (int corner = 0; corner < 3; corner++) {
        RECORD_ONLY_IF(false);
        Vertex v = fetch_vertex(triangle, corner);
        RECORD_ONLY_IF(true);
        RECORD(corner, corner_in_world(corner));
        RECORD(corner_weight, fragment_weights[corner]);
        if (SHADING == SHADING_PIXEL) continue;
        vec3 P = (model * vec4(v.lit_at, 1.0)).xyz, N = world_normal(mat3(world_to_object(0)), v.normal);
        vec3 V = to_eye(P), color = shade(m, light_on(v.material, P, N, V, v.front), P, N, V, v.front);
        RECORD(corner_color, color);
    }
}

void write_fragment(vec3 color, vec3 P, vec3 N, Material m) {
#if ALPHA
    if (m.alpha == 0.0) discard;
    RECORD(alpha, m.alpha);
#endif
#if SEES_THROUGH
    vec3 transmitted = vec3(0.0);
    if (m.glass > 0.0) transmitted = seen_through(m, P, N, to_eye(P));
    RECORD(transmitted, transmitted);
    color += transmitted;
    // Where a device cannot blend floats, only the nearest of several such surfaces shows.
    if (BLENDS_BY_HAND == 1) color = mix(behind_at(PIXEL), color, m.alpha);
#endif
#if SPACES
    if (WIREFRAME == 1) color = wireframe(color, P, edge_distances / fwidth(edge_distances) * pixel_size_at(depth_of(P)));
    vec4 clipped = with_clipping(color, P);
    if (clipped.a <= 0.0) discard;
    color = clipped.rgb;
#else
    if (WIREFRAME == 1) color = wireframe(color, P, edge_distances);
#endif
    RECORD(P, P);
    RECORD(normal, N);
    if (RECORDING == 1) record_vertices(m);
    vec3 centre = (corner_in_world(0) + corner_in_world(1) + corner_in_world(2)) / 3.0;
    float depth = depth_of(P), stored = stored_depth(gl_FragCoord.z, depth, depth_of(centre));
#if DEPTH_RULE
    gl_FragDepth = stored;
#endif
    LIST_FRAGMENT(primitive, front_facing == 1, stored, depth);
    vec4 value = with_depth(channel(color, distance_seen(shown_place(P)), N, ivec2(1, 0)), gl_FragCoord.z, depth);
    if (layer == LAYER_BLENDED && CHANNEL == COLOR && BLENDS_BY_HAND == 0) value.a = m.alpha;
    result = OUTPUT(value);
}
