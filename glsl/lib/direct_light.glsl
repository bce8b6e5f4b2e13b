// Next event estimation: the light that comes straight from the sources, found by shadow rays.
#include "engine/emitters.glsl"
#include "lib/strategies.glsl"
#include "lib/to_light.glsl"

vec3 from_point_lights(Surface s, vec3 wo, vec3 throughput) {
    vec3 sum = vec3(0.0);
    if (light_count == 0) return sum;
    for (int i = 0; i < light_count; i++) {
        vec3 wi = normalize(to_light(i, s.shadow_origin));
        // The PI makes a light as bright here as in the lighting equation.
        vec3 unshadowed = throughput * scattering_f(s, wo, wi) * PI * light_color(i, s.P) * abs(dot(s.N, wi));
        if (unshadowed == vec3(0.0)) continue;
        sum += unshadowed * point_light_visibility(s, wi, light_distance(i, s.shadow_origin));
    }
    return sum;
}

// From one point of a glowing surface, or from one direction of the sky.
vec3 from_emitters(Surface s, vec3 wo, vec3 throughput) {
    if (!samples_lights || !scene_has_emitters) return vec3(0.0);
    LightSample light = sample_emitter(s.P + s.offset);
    float pdf_of_bsdf = scattering_pdf(s, wo, light.wi);
    if (light.pdf == 0.0 || pdf_of_bsdf == 0.0) return vec3(0.0);
    vec3 estimate = scattering_f(s, wo, light.wi) * light.Le * abs(dot(s.N, light.wi)) / light.pdf;
    vec3 unshadowed = throughput * estimate * weight_of_light_sample(light.pdf, pdf_of_bsdf);
    return unshadowed * emitter_visibility(s, light);
}
