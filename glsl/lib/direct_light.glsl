// Next event estimation: the light that comes straight from the sources, found by shadow rays.
#include "engine/area_lights.glsl"
#include "lib/bsdf.glsl"
#include "lib/power_heuristic.glsl"
#include "lib/to_light.glsl"

vec3 from_point_lights(Surface s, Bsdf bsdf, vec3 wo, vec3 throughput) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 wi = normalize(to_light(i, s.shadow_origin));
        // The PI makes a light as bright here as in the lighting equation.
        vec3 unshadowed = throughput * bsdf_f(bsdf, wo, wi) * PI * light_color(i, s.P) * cosine(s.N, wi);
        if (unshadowed == vec3(0.0)) continue;
        if (!is_occluded(Ray(s.shadow_origin, wi), light_distance(i, s.shadow_origin))) sum += unshadowed;
    }
    return sum;
}

// A BSDF sample can hit an area light too, so each of the two strategies gets a weight.
vec3 from_area_lights(Surface s, Bsdf bsdf, vec3 wo, vec3 throughput) {
    if (!scene_has_area_lights) return vec3(0.0);
    // Not `shadow_origin`: the two weights add up to 1 only if both rays start at the same point.
    LightSample light = sample_area_light(s.P + s.offset);
    float pdf_of_bsdf = bsdf_pdf(bsdf, wo, light.wi);
    if (light.pdf == 0.0 || pdf_of_bsdf == 0.0) return vec3(0.0);
    vec3 estimate = bsdf_f(bsdf, wo, light.wi) * light.Le * cosine(s.N, light.wi) / light.pdf;
    vec3 unshadowed = throughput * estimate * power_heuristic(light.pdf, pdf_of_bsdf);
    // The ray stops just short, or the light itself would block it.
    if (is_occluded(Ray(s.P + s.offset, light.wi), 0.9995 * light.distance)) return vec3(0.0);
    return unshadowed;
}
