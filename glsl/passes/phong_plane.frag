#version 330 core
// An endless plane has no vertices to rasterise, so each pixel finds its own point on it.
#include "engine/depth_buffer.glsl"
#include "engine/local_shading.glsl"
#include "engine/projection.glsl"
#include "engine/vertices.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/to_eye.glsl"
#include "lib/world_normal.glsl"

out vec4 result;

void main() {
    Ray ray = from_near_plane(pixel_ray(PIXEL));
    Ray local = ray_to_object(0, ray);
    float t = hit_plane(local);

    const vec3 UP = vec3(0.0, 1.0, 0.0);
    bool front = local.origin.y > 0.0;
    vec3 P = point_on(ray, t), p = point_on(local, t);
    vec3 N = world_normal(mat3(world_to_object(0)), front ? UP : -UP);
    RECORD(object, object_scene_index(0));
    RECORD(P, P);
    RECORD(normal, N);
    set_footprint(0, steps_from_camera(P), ray.direction, UP);
    set_receiver(N, vec3(0.0));
    Material m = with_texture(material_at(0, p, UP), 0, p, UP, -1, vec3(0.0));
    vec3 V = to_eye(P), color = shade(m, light_on(m, P, N, V, front), P, N, V, front);

    // The sky keeps the depth 1, so a miss fails the depth test. With `discard`, llvmpipe takes seconds to compile this.
    float depth = depth_of(P), z = min(window_depth(depth), 1.0);
    bool is_hit = t < MISS && !is_past_far_plane(P) && (front || culls_back_faces == 0);
    float stored = is_hit ? min(stored_depth(z, depth, 1e12), 0.9999999) : 1.0;
    gl_FragDepth = stored;
    LIST_FRAGMENT(is_hit ? 0 : -1, front, stored, depth);
    result = OUTPUT(with_depth(channel(color, is_hit ? distance_seen(P) : MISS, N, ivec2(1, 0)), z, depth));
}
