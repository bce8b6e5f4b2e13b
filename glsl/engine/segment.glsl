// One ray of a pixel's tree or path, and the bookkeeping round it.
#include "engine/depth_buffer.glsl"
#include "engine/environment.glsl"
#include "engine/projection.glsl"
#include "engine/record_ray.glsl"
#include "engine/surface.glsl"
#include "generated/ray_kind.glsl"

struct Segment {
    Ray ray;
    vec3 weight;  // the share of this ray's light that reaches the pixel
    int bounce;
    int kind;
    int medium;       // in the pool, 1 under the water's surface
    float roughness;  // how blurred it sees the sky
    vec2 cone;        // see lib/ray_cone.glsl
};

uniform int bounces;  // the most that a ray may make

Segment camera_segment(Ray ray) {
    vec2 cone = vec2(pixel_size_at(depth_of(ray.origin)), is_orthographic ? 0.0 : 1.0 / focal_length);
    return Segment(ray, vec3(1.0), 0, CAMERA, 0, sky_blur, float(FOOTPRINTS) * sample_width * cone);
}

// The ray that leaves a surface. It starts just off it, on the side that it goes to.
Segment spawn(Segment parent, Surface s, int kind, vec3 direction, vec3 weight) {
    bool crosses = kind == REFRACT || MICROFACETS * GLASS == 1 && kind == SCATTER && dot(direction, s.N) < 0.0;
    Ray ray = Ray(crosses ? s.P - s.offset : s.P + s.offset, direction);
    // Between equal indices the ray just goes on, and has not bounced.
    bool passes = GLASS + POOL + BLENDING > 0 && kind == REFRACT && s.material.ior == 1.0;
    // What is seen through glass is as blurred as what is seen beside it.
    float roughness = kind == REFRACT || parent.bounce > 0 && PATHS == 0 ? parent.roughness : 0.0;
    if (PATHS == 0 && !passes && has_microfacets(s.material)) roughness = max(roughness, s.material.roughness * (1.0 - 0.5 * s.material.glass));
    vec2 cone = vec2(0.0);
#if FOOTPRINTS
    cone = cone_after(parent.cone, distance(parent.ray.origin, s.P));
    float eta = s.material.is_thin ? 1.0 : relative_index(s), cos_in = -dot(parent.ray.direction, s.N);
    cone = kind == REFRACT ? refracted_cone(cone, surface_curvature, eta) : reflected_cone(cone, surface_curvature, cos_in);
#endif
    return Segment(ray, parent.weight * weight, parent.bounce + (passes ? 0 : 1), passes ? parent.kind : kind, parent.medium, roughness, cone);
}

vec3 environment(Segment segment) {
    return environment(segment.ray.direction, segment.roughness, SKY_BLUR + MICROFACETS * (1 - PATHS) > 0);
}

// The depth and normal channels show the first surface.
float first_t = MISS;
vec3 first_normal = vec3(0.0);

void note_first_hit(Segment segment, float t, vec3 N) {
    if (segment.bounce > 0 || first_t < MISS) return;
    first_t = t;
    first_normal = N;
}

// Beer's law dims what comes along the ray.
void absorb(inout Segment segment, vec3 left, bool is_wet) {
    segment.weight *= left;
    if (is_wet || left != vec3(1.0)) { RECORD(transmittance, left); }
}

bool is_clipped(Segment segment, float t) {
    return segment.bounce == 0 && is_past_far_plane(point_on(segment.ray, t));
}

// The nearest of the scene's objects.
Hit intersect_objects(inout Segment segment) {
    Hit hit = nearest_hit(segment.ray);
    if (is_clipped(segment, hit.t)) hit = Hit(MISS, 0, -1, vec3(0.0));
    record_ray(segment.ray, hit, segment.kind, segment.bounce, largest(segment.weight));
#if ABSORPTION
    RECORD_ONLY_IF(false);
    enter_medium(segment.ray, hit.t);
    RECORD_ONLY_IF(true);
    absorb(segment, beer(absorption_here, hit.t), false);
#endif
    return hit;
}

Surface surface_at(Segment segment, Hit hit) {
    return surface_at(segment.ray, hit, cone_after(segment.cone, hit.t).x, segment.bounce == 0);
}

Surface object_surface(Segment segment, Hit hit) {
    Surface s = surface_at(segment, hit);
    note_first_hit(segment, CLIPS == 1 ? distance_seen(s.P) : hit.t, s.N);
    return s;
}

// Below 1 where several draws add up to the pixel (engine/ray_stack.glsl).
float share_of_pixel = 1.0;

out vec4 result;

void write_pixel(vec3 color) {
    vec4 value = channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
    float depth = first_t * depth_of(pixel_ray(PIXEL).direction);
    if (first_t < MISS) value = with_depth(value, min(window_depth(depth), 1.0), depth);
    // The program looks for pixels that were not drawn.
    if (has_given_up()) discard;
    result = OUTPUT(share_of_pixel * value);
}
