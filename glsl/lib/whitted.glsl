// Whitted's ray tracer. The light along a ray is
//
//   light = local + mirror * reflected + glass * (F * reflected + (1 - F) * refracted)
//
// GLSL has no recursion, so rays wait on a stack. Each has a weight, the product of the factors that
// lead to it. `push` drops a ray that is past the last bounce, or too faint to matter.
#include "engine/ray_stack.glsl"
#include "lib/cosine.glsl"
#include "lib/fresnel.glsl"
#include "lib/refraction.glsl"

// Each pass that uses this file describes its world with these four. In water, `intersect` also dims the ray.
Hit intersect(inout Segment segment);
Surface surface_of(Segment segment, Hit hit);
vec3 local_light(Surface s, vec3 V);
vec3 background(vec3 direction);

vec3 whitted(Ray primary) {
    vec3 color = vec3(0.0);
    push_primary(primary);
    do {
        Segment segment = pop();
        vec3 D = segment.ray.direction;
        vec3 light = background(D);  // unless the ray hits something

        Hit hit = intersect(segment);
        if (hit.t < MISS) {
            Surface s = surface_of(segment, hit);
            light = local_light(s, -D);

            Material m = s.material;
            float eta = relative_index(s);
            float F = fresnel(cosine(-D, s.N), eta);
            push(segment, s, REFRACT, refraction(D, s.N, eta), m.glass * (1.0 - F));
            push(segment, s, REFLECT, reflect(D, s.N), m.mirror + m.glass * F);
        }

        vec3 contribution = segment.weight * light;
        color += contribution;
    } while (rays_are_waiting());
    return color;
}
