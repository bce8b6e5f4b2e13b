#version 330 core
// A path tracer. Each sample follows one random path from the eye, and the mean of many samples
// solves the rendering equation. A segment's weight is the path's throughput so far, and a path ends when that is 0.
#include "engine/projection.glsl"
#include "lib/direct_light.glsl"
#include "lib/thin_lens.glsl"

// After the last bounce, one more ray is traced, for the BSDF's share of that surface's direct light.
bool is_too_deep(Segment segment, int kind, int bounce_before) {
    int most = kind == SCATTER ? bounces + 1 : bounces;
    return segment.bounce > bounce_before && segment.bounce > most;
}

uint pixel_seed, block_seed;

// A choice is stratified only if all of a pixel's samples draw it from the same place in their sequence,
// however many numbers each has used before.
const int OF_LIGHT = 0, OF_DIRECTION = 1, OF_SURVIVAL = 2;

void start_choice(uint from, int depth, int choice) {
    random_state = from + 0x9e3779b9u * uint(3 * depth + choice + 1);
}

vec3 radiance(Ray primary) {
    vec3 L = vec3(0.0);
    Segment segment = camera_segment(primary);
    float pdf = 0.0;  // of the BSDF sample that made this segment; 0 from the camera or a specular bounce
    int depth = 0;

    do {
        Hit hit = intersect_objects(segment);
        vec3 throughput = segment.weight, wo = -segment.ray.direction;
        int bounce = segment.bounce;
        vec3 light = vec3(0.0);

        if (hit.t < MISS) {
            Surface s = object_surface(segment, hit);
            vec3 Le = emitted(s.material, s.front);
            if (Le != vec3(0.0)) light = throughput * Le * weight_of_bsdf_sample(pdf, emitter_pdf(segment.ray, hit, s));

            start_choice(pixel_seed, depth, OF_LIGHT);
            if (bounce <= bounces) {
                light += from_point_lights(s, wo, throughput);
                light += from_emitters(s, wo, throughput);
            }

            start_choice(pixel_seed, depth, OF_DIRECTION);
            BsdfSample next = next_direction(s, wo);
            pdf = next.pdf;
            segment = spawn(segment, s, next.kind, next.wi, next.weight);
            if (is_too_deep(segment, next.kind, bounce)) segment.weight = vec3(0.0);
        } else {
            light = throughput * environment(segment) * weight_of_bsdf_sample(pdf, emitter_pdf(segment.ray));
            segment.weight = vec3(0.0);
        }
        L += light;

        // Russian roulette: most dim paths end, and the rest are made brighter to stand for them.
        // A path that still carries half of its light always goes on.
        float survival = bounce < 3 ? 1.0 : min(2.0 * largest(segment.weight), 1.0);
        // Neighbouring pixels are worked out together, so they share this number, and tend to end together.
        uint own_state = random_state;
        start_choice(block_seed, depth++, OF_SURVIVAL);
        segment.weight = random() < survival ? segment.weight / survival : vec3(0.0);
        random_state = own_state;
    } while (segment.weight != vec3(0.0));
    return L;
}

void main() {
    start_random(floor(PIXEL / 4.0));
    block_seed = random_state;
    start_random(PIXEL);
    pixel_seed = random_state;
    vec3 L = radiance(from_near_plane(through_lens(pixel_ray(PIXEL))));
    // One NaN would spoil its pixel's mean for good, and no comparison with a NaN is true.
    bool is_finite = L.r + L.g + L.b < MISS;
    write_pixel(is_finite ? L : vec3(0.0));
}
