#version 330 core
// The ray tracer: Whitted's algorithm, with the rasteriser's lighting equation and with shadow rays.
#include "engine/record_response.glsl"
#include "lib/camera.glsl"
#include "lib/lighting.glsl"
#include "lib/sky.glsl"
#include "lib/whitted.glsl"

Hit intersect(inout Segment segment) {
    return intersect_objects(segment);
}

Surface surface_of(Segment segment, Hit hit) {
    return object_surface(segment, hit);
}

bool in_shadow(int light, vec3 P) {
    return is_occluded(Ray(P, normalize(light_offset(light, P))), light_distance(light, P));
}

vec3 local_light(Surface s, vec3 V) {
    Lighting sums = lighting(s.shadow_origin, s.N, V, s.material.shininess);
    return surface_color(s.material, sums, s.front);
}

vec3 background(vec3 direction) {
    return sky(direction);
}

void main() {
    write_pixel(whitted(camera_ray(PIXEL)));
}
