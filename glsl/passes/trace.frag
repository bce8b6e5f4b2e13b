#version 330 core
// The ray tracer: Whitted's algorithm, with the rasteriser's lighting equation and with shadow rays.
#include "engine/local_shading.glsl"
#include "engine/projection.glsl"
#include "engine/record_response.glsl"
#include "lib/whitted.glsl"

// A draft saves the shadow rays of what is faint.
uniform float least_shadowed_weight;
bool is_faint = false;

Hit intersect(inout Segment segment) {
    is_faint = largest(segment.weight) < least_shadowed_weight;
    return intersect_objects(segment);
}

Surface surface_of(inout Segment segment, Hit hit) {
    return covered(segment, object_surface(segment, hit));
}

bool in_shadow(int light, vec3 P) {
    if (is_faint) return false;
    return is_occluded(Ray(P, normalize(light_offset(light, P))), light_distance(light, P));
}

vec3 local_light(Surface s, vec3 V) {
    Lighting sums = light_on(s.material, s.shadow_origin, s.N, V, s.front);
    return shade(s.material, sums, s.P, s.N, V, s.front);
}

vec3 background(Segment segment) {
    return environment(segment);
}

void main() {
    write_pixel(whitted(from_near_plane(pixel_ray(PIXEL))));
}
