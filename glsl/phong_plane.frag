#version 330 core
// An endless plane has no vertices to rasterise, so each pixel finds its own point on it.
#include "lib/channel.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/projection.glsl"
#include "lib/vertex.glsl"

out vec4 result;

void main() {
    Ray ray = camera_ray(PIXEL);
    Ray local = ray_to_object(0, ray);
    float t = hit_plane(local);
    if (t == MISS) discard;

    const vec3 UP = vec3(0.0, 1.0, 0.0);
    bool front = local.origin.y > 0.0;
    vec3 P = point_on(ray, t);
    vec3 N = world_normal(mat3(world_to_object(0)), front ? UP : -UP);
    RECORD(object, scene_index_of(0));
    RECORD(P, P);
    RECORD(normal, N);
    Material m = material_at(0, point_on(local, t), UP);
    vec3 color = surface_color(m, lighting(P, N, to_eye(P), m.shininess), front);

    // Just short of 1, the depth that the sky keeps.
    gl_FragDepth = min(1.0 - near / project(P).w, 0.9999999);
    result = OUTPUT(channel(color, t, N, ivec2(1, 0)));
}
