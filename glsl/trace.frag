#version 330 core
// Whitted's ray tracer. For each ray:
//
//   light = surface + mirror * reflected + glass * (F * reflected + (1 - F) * refracted)
#include "lib/branches.glsl"
#include "lib/camera.glsl"
#include "lib/channel.glsl"
#include "lib/fresnel.glsl"
#include "lib/lighting.glsl"
#include "lib/loop_limit.glsl"
#include "lib/record_ray.glsl"
#include "lib/refraction.glsl"
#include "lib/sky.glsl"
#include "lib/surface.glsl"
#include "lib/tree_part.glsl"

uniform int bounces;

out vec4 result;

bool in_shadow(int light, vec3 P) {
    return is_blocked(Ray(P, normalize(light_offset(light, P))), light_distance(light, P));
}

// The two rays that leave a surface. One with no weight is not traced.
void split(Branch parent, Surface s, out Branch reflected, out Branch refracted) {
    Material m = s.material;
    vec3 D = parent.ray.direction;
    float eta = s.front ? 1.0 / m.ior : m.ior;
    float F = GLASS == 1 ? fresnel(cosine(-D, s.N), eta) : 0.0;
    float weight = parent.bounce < bounces ? parent.weight : 0.0;
    reflected = Branch(Ray(s.P + s.lift, reflect(D, s.N)), weight * (m.mirror + m.glass * F), parent.bounce + 1, REFLECT);
    refracted = Branch(Ray(s.P - s.lift, refraction(D, s.N, eta)), weight * m.glass * (1.0 - F), parent.bounce + 1, REFRACT);
    // Between equal indices the ray just goes on, and has not bounced.
    if (GLASS == 1 && m.ior == 1.0) refracted = Branch(refracted.ray, parent.weight * m.glass, parent.bounce, parent.kind);
    if (!is_in_part(reflected)) reflected.weight = 0.0;
    if (!is_in_part(refracted)) refracted.weight = 0.0;
    RECORD(finish, vec3(m.mirror, m.glass, eta));
    RECORD(fresnel, F);
}

vec4 trace(Ray from_camera) {
    vec3 color = vec3(0.0);
    float first_t = MISS;
    vec3 first_normal = vec3(0.0);

    Branch branch = Branch(from_camera, 1.0, 0, CAMERA);
    do {
        Ray ray = branch.ray;
        Hit hit = nearest_hit(ray);
        record_ray(ray, hit, branch.kind, branch.bounce, branch.weight);

        vec3 light = sky(ray.direction);
        Branch reflected, refracted;
        reflected.weight = refracted.weight = 0.0;
        if (hit.t < MISS) {
            Surface s = surface_at(ray, hit);
            light = surface_color(s.material, lighting(s.lit_at, s.N, -ray.direction, s.material.shininess), s.front);
            split(branch, s, reflected, refracted);
            if (branch.bounce == 0 && first_t == MISS && is_counted(branch)) {
                first_t = hit.t;
                first_normal = s.N;
            }
        }
        if (is_counted(branch)) color += branch.weight * light;
        RECORD(contribution, branch.weight * light);

        // Follow the reflection now, and the refraction when that has ended.
        if (GLASS == 1 && min(reflected.weight, refracted.weight) > least_weight) push(refracted);
        branch = GLASS == 0 || reflected.weight > least_weight ? reflected : refracted;
        if (GLASS == 1 && branch.weight <= least_weight && waiting_count > 0) branch = pop();
    } while (branch.weight > least_weight);

    return channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
}

void main() {
    vec4 value = trace(camera_ray(PIXEL));
    // The program counts the pixels drawn, and acts if one is missing.
    if (loops_were_cut_short()) discard;
    result = OUTPUT(value);
}
