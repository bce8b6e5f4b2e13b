// The five ways of `trace.sampling` to estimate the rendering equation's integral. Each gives the same mean,
// and the nearer its density follows f * L * cos(theta), the less noise it has.
#include "engine/scattering.glsl"
#include "generated/sampling.glsl"
#include "lib/cosine_sampling.glsl"
#include "lib/power_heuristic.glsl"
#include "lib/random_pair.glsl"

// The path's next direction. A mirror or smooth glass leaves no choice.
BsdfSample next_direction(Surface s, vec3 wo) {
    BsdfSample next = scattering_sample(s, wo);
    if (SAMPLING >= SAMPLING_BSDF || next.kind != SCATTER) return next;

    vec3 wi;
    if (SAMPLING == SAMPLING_UNIFORM) wi = sample_azimuth(s.N, 1.0 - random());
    else wi = orthonormal_basis(s.N) * sample_cosine(random_pair());
    float cos_theta = dot(s.N, wi);
    float pdf = scattering_share(s, wo) * (SAMPLING == SAMPLING_UNIFORM ? 0.5 : cos_theta) / PI;

    // Rough glass is lit from both sides.
    if (s.material.is_microfacet && s.material.glass > 0.0) {
        wi *= random() < 0.5 ? 1.0 : -1.0;
        pdf /= 2.0;
    }
    return BsdfSample(wi, pdf > 0.0 ? scattering_f(s, wo, wi) * cos_theta / pdf : vec3(0.0), pdf, SCATTER);
}

const bool samples_lights = SAMPLING == SAMPLING_LIGHT || SAMPLING == SAMPLING_MULTIPLE;

// A source can be found by a shadow ray, and by the path's next ray. Their two weights sum to 1.
float weight_of_light_sample(float light_pdf, float bsdf_pdf) {
    return SAMPLING == SAMPLING_MULTIPLE ? power_heuristic(light_pdf, bsdf_pdf) : 1.0;
}

float weight_of_bsdf_sample(float bsdf_pdf, float light_pdf) {
    if (!samples_lights || bsdf_pdf == 0.0) return 1.0;
    return SAMPLING == SAMPLING_MULTIPLE ? power_heuristic(bsdf_pdf, light_pdf) : float(!(light_pdf > 0.0));
}
