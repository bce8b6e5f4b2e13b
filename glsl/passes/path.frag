#version 330 core
// A path tracer. Each sample follows one random path from the eye, and the mean of many samples
// solves the rendering equation. A segment's weight is the path's throughput so far, and a path ends when that is 0.
#include "lib/direct_light.glsl"
#include "lib/sky.glsl"
#include "lib/thin_lens.glsl"

// After the last bounce, one more ray is traced, for the BSDF's share of that surface's direct light.
bool is_too_deep(Segment segment, int kind, int bounce_before) {
    int most = kind == SCATTER ? bounces + 1 : bounces;
    return segment.bounce > bounce_before && segment.bounce > most;
}

vec3 radiance(Ray primary) {
    vec3 L = vec3(0.0);
    Segment segment = camera_segment(primary);
    float pdf = 0.0;  // of the BSDF sample that made this segment; 0 from the camera or a specular bounce

    do {
        vec3 throughput = segment.weight, wo = -segment.ray.direction;
        int bounce = segment.bounce;
        vec3 light = throughput * sky(-wo);

        Hit hit = intersect_objects(segment);
        if (hit.t < MISS) {
            Surface s = object_surface(segment, hit);
            float mis_weight = pdf > 0.0 ? power_heuristic(pdf, area_light_pdf(segment.ray, hit, s)) : 1.0;
            bool emits = s.front && s.material.emission != vec3(0.0);
            light = emits ? throughput * s.material.emission * mis_weight : vec3(0.0);

            Bsdf bsdf = bsdf_at(s);
            if (bounce <= bounces) {
                light += from_point_lights(s, bsdf, wo, throughput);
                light += from_area_lights(s, bsdf, wo, throughput);
            }

            BsdfSample next = bsdf_sample(bsdf, wo);
            pdf = next.pdf;
            segment = spawn(segment, s, next.kind, next.wi, next.weight);
            if (is_too_deep(segment, next.kind, bounce)) segment.weight = vec3(0.0);
        } else {
            segment.weight = vec3(0.0);
        }
        L += light;

        // Russian roulette: most dim paths end, and the rest are made brighter to stand for them.
        // A path that still carries half of its light always goes on.
        float survival = bounce < 3 ? 1.0 : min(2.0 * largest(segment.weight), 1.0);
        segment.weight = random() < survival ? segment.weight / survival : vec3(0.0);
    } while (segment.weight != vec3(0.0));
    return L;
}

void main() {
    start_random(PIXEL);
    vec3 L = radiance(through_lens(camera_ray(PIXEL)));
    // One NaN would spoil its pixel's mean for good, and no comparison with a NaN is true.
    bool is_finite = L.r + L.g + L.b < MISS;
    write_pixel(is_finite ? L : vec3(0.0));
}
