#version 330 core
// A path tracer. Each sample follows one random path from the eye, and the mean of many is the
// light that really arrives.
#include "lib/channel.glsl"
#include "lib/lamps.glsl"
#include "lib/loop_limit.glsl"
#include "lib/record_ray.glsl"
#include "lib/scatter.glsl"
#include "lib/sky.glsl"
#include "lib/thin_lens.glsl"
#include "lib/to_light.glsl"

uniform int bounces;

out vec4 result;

// A lamp can be found by aiming at it or by scattering into it. Each way counts for more where it
// is the likelier one, and the two shares add up to 1 (Veach's power heuristic).
float share_for(float pdf, float other_pdf) {
    float ratio = other_pdf / pdf;
    return 1.0 / (1.0 + ratio * ratio);
}

// What reaches the pixel from aiming at each light, and at one point of the lamps.
vec3 direct_light(Surface s, vec3 D, vec3 weight) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 L = normalize(to_light(i, s.lit_at));
        // The PI makes a light as bright here as in the lighting equation.
        vec3 light = weight * PI * light_color(i, s.P) * spread(s, D, L).share;
        RECORD(light, i);
        RECORD(shadow_light, light);
        if (light != vec3(0.0)) {
            if (!is_blocked(Ray(s.lit_at, L), light_distance(i, s.lit_at))) sum += light;
        }
    }
    if (LAMPS == 1) {
        LampPoint lamp = pick_lamp_point(s.P + s.lift);
        Spread along = spread(s, D, lamp.direction);
        vec3 light = weight * lamp.emission * along.share / lamp.pdf * share_for(lamp.pdf, along.pdf);
        RECORD(light, LIGHTS);
        RECORD(shadow_light, light);
        // The ray stops just short, or the lamp would block it.
        float reach = 0.9995 * lamp.distance;
        if (lamp.pdf > 0.0 && along.pdf > 0.0) {
            if (!is_blocked(Ray(s.P + s.lift, lamp.direction), reach)) sum += light;
        }
    }
    return sum;
}

vec4 follow_path(Ray from_camera) {
    vec3 color = vec3(0.0), weight = vec3(1.0), first_normal = vec3(0.0);
    float first_t = MISS;

    Scatter leg = Scatter(from_camera, weight, 0.0, CAMERA);
    int bounce = 0;
    while (weight != vec3(0.0)) {
        Ray ray = leg.ray;
        Hit hit = nearest_hit(ray);
        record_ray(ray, hit, leg.kind, bounce, max(weight.r, max(weight.g, weight.b)));

        vec3 light = weight * sky(ray.direction), onward = vec3(0.0);
        bool has_bounced = true;
        if (hit.t < MISS) {
            Surface s = surface_at(ray, hit);
            if (first_t == MISS) {
                first_t = hit.t;
                first_normal = s.N;
            }
            light = vec3(0.0);
            if (s.front && s.material.emission != vec3(0.0)) {
                light = weight * s.material.emission * (leg.pdf > 0.0 ? share_for(leg.pdf, lamp_pdf(ray, hit, s)) : 1.0);
            }
            if (bounce <= bounces) light += direct_light(s, ray.direction, weight);
            leg = scatter(s, ray.direction);
            // Between equal indices the ray just goes on.
            has_bounced = GLASS == 0 || leg.kind != REFRACT || s.material.ior != 1.0;
            // After the last bounce, one more ray looks for that surface's direct light.
            if (bounce < bounces || (bounce == bounces && leg.kind == SCATTER) || !has_bounced) onward = weight * leg.weight;
        }
        color += light;
        RECORD(contribution, light);

        // Russian roulette: most dim paths end, and the rest are made brighter to stand for them.
        float survives = bounce < 3 ? 1.0 : min(2.0 * max(onward.r, max(onward.g, onward.b)), 1.0);
        weight = random() < survives ? onward / survives : vec3(0.0);
        if (has_bounced) bounce++;
    }
    // One NaN would spoil its pixel's mean for good.
    if (!(color.r + color.g + color.b < MISS)) color = vec3(0.0);
    return channel(color, first_t, first_normal, ivec2(rays_traced, boxes_tested));
}

void main() {
    start_random(PIXEL);
    vec4 value = follow_path(through_lens(camera_ray(PIXEL)));
    if (loops_were_cut_short()) discard;
    result = OUTPUT(value);
}
