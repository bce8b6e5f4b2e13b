// One ray of a pixel's tree or path, and the bookkeeping round it.
#include "engine/channel.glsl"
#include "engine/record_ray.glsl"
#include "engine/surface.glsl"
#include "generated/ray_kind.glsl"

struct Segment {
    Ray ray;
    vec3 weight;  // the share of this ray's light that reaches the pixel
    int bounce;
    int kind;
    int medium;  // in the pool, 1 under the water's surface
};

uniform int bounces;  // the most that a ray may make

float largest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

Segment camera_segment(Ray ray) {
    return Segment(ray, vec3(1.0), 0, CAMERA, 0);
}

// The ray that leaves a surface. It starts just off it, on the side that it goes to.
Segment spawn(Segment parent, Surface s, int kind, vec3 direction, vec3 weight) {
    Ray ray = Ray(kind == REFRACT ? s.P - s.offset : s.P + s.offset, direction);
    // Between equal indices the ray just goes on, and has not bounced.
    bool passes = GLASS + POOL > 0 && kind == REFRACT && s.material.ior == 1.0;
    return Segment(ray, parent.weight * weight, parent.bounce + (passes ? 0 : 1), passes ? parent.kind : kind, parent.medium);
}

// The depth and normal channels show the first surface.
float first_t = MISS;
vec3 first_normal = vec3(0.0);

void note_first_hit(Segment segment, float t, vec3 N) {
    if (segment.bounce > 0 || first_t < MISS) return;
    first_t = t;
    first_normal = N;
}

// The nearest of the scene's objects.
Hit intersect_objects(Segment segment) {
    Hit hit = nearest_hit(segment.ray);
    record_ray(segment.ray, hit, segment.kind, segment.bounce, largest(segment.weight));
    return hit;
}

Surface object_surface(Segment segment, Hit hit) {
    Surface s = surface_at(segment.ray, hit);
    note_first_hit(segment, hit.t, s.N);
    return s;
}

// Below 1 where several draws add up to the pixel (engine/ray_stack.glsl).
float share_of_pixel = 1.0;

out vec4 result;

void write_pixel(vec3 color) {
    vec4 value = share_of_pixel * channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
    // The program looks for pixels that were not drawn.
    if (has_given_up()) discard;
    result = OUTPUT(value);
}
