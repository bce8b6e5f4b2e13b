// The microfacet surface for the path tracer. As in lib/bsdf.glsl, `f` and `pdf` leave out what is
// perfectly smooth, and only `sample` finds that.
#include "lib/bsdf.glsl"
#include "lib/cosine_sampling.glsl"
#include "lib/microfacet.glsl"
#include "lib/random_pair.glsl"
#include "lib/rough_glass.glsl"

// How often each lobe is sampled. With the mirror's share, they sum to 1.
struct Lobes {
    float body, specular, glass;
};

Lobes lobes_of(Surface s, vec3 wo) {
    Material m = s.material;
    float n_dot_v = cosine(s.N, wo);
    float specular = largest(opaque_fresnel(m, n_dot_v));
    float body = (1.0 - m.metallic) * let_in(m, n_dot_v) * largest(m.color);
    // A faint highlight of a bright source still needs its samples.
    float chance = body > 0.0 ? max(specular / (specular + body), 0.25) : 1.0;
    return Lobes(opaque_share(m) * (1.0 - chance), opaque_share(m) * chance, m.glass);
}

// Between equal indices, not even a rough face can be seen.
float glass_alpha(Surface s) {
    return s.material.ior == 1.0 ? 0.0 : s.material.roughness * s.material.roughness;
}

vec3 microfacet_f(Surface s, vec3 wo, vec3 wi) {
    Material m = s.material;
    float eta = relative_index(s);
    if (dot(s.N, wi) <= 0.0) {
        if (m.glass == 0.0 || glass_alpha(s) == 0.0) return vec3(0.0);
        return m.glass * m.tint * transmission_f(s.N, wo, wi, glass_alpha(s), eta, m.is_thin);
    }
    Brdf f = microfacet_brdf(m, s.N, wi, wo, eta);
    return f.body * m.color + f.specular;
}

float microfacet_pdf(Surface s, vec3 wo, vec3 wi) {
    Material m = s.material;
    Lobes lobes = lobes_of(s, wo);
    float eta = relative_index(s), cos_theta = dot(s.N, wi);
    if (cos_theta <= 0.0) {
        if (m.glass == 0.0 || glass_alpha(s) == 0.0) return 0.0;
        return lobes.glass * transmission_pdf(s.N, wo, wi, glass_alpha(s), eta, m.is_thin);
    }
    vec3 H = normalize(wo + wi);
    float v_dot_h = max(cosine(wo, H), GRAZING);
    float of_facet = visible_normal_pdf(s.N, wo, H, m.roughness * m.roughness) / (4.0 * v_dot_h);
    return lobes.body * cos_theta / PI + (lobes.specular + lobes.glass * fresnel(v_dot_h, eta)) * of_facet;
}

// How often `microfacet_sample` picks a lobe that is not perfectly smooth.
float microfacet_rough_share(Surface s, vec3 wo) {
    Lobes lobes = lobes_of(s, wo);
    return lobes.body + (s.material.roughness > 0.0 ? lobes.specular : 0.0) + (glass_alpha(s) > 0.0 ? lobes.glass : 0.0);
}

BsdfSample microfacet_sample(Surface s, vec3 wo) {
    Material m = s.material;
    Lobes lobes = lobes_of(s, wo);
    float lobe = random();
    bool is_body = lobe < lobes.body, is_glass = lobe >= 1.0 - lobes.glass;
    bool is_mirror = !is_body && lobe < lobes.body + m.mirror;

    float alpha = is_mirror ? 0.0 : is_glass ? glass_alpha(s) : m.roughness * m.roughness;
    vec2 u = random_pair();
    vec3 H = alpha > 0.0 ? sample_visible_normal(s.N, wo, alpha, u) : s.N;
    float eta = relative_index(s);
    float F = fresnel(cosine(wo, H), eta);
    bool goes_through = random() >= F && is_glass;
    vec3 wi = goes_through ? transmission(-wo, s.N, H, eta, m.is_thin) : reflect(-wo, H);

    if (is_body) {
        wi = orthonormal_basis(s.N) * sample_cosine(u);
    } else if (alpha == 0.0) {
        if (goes_through) return BsdfSample(wi, m.tint, 0.0, REFRACT);
        vec3 reflected = m.specular * opaque_share(m) * opaque_fresnel(m, cosine(wo, H)) / max(lobes.specular, 1e-9);
        return BsdfSample(wi, is_mirror || is_glass ? vec3(1.0) : reflected, 0.0, REFLECT);
    }

    // A steep facet can send a ray to the wrong side of the surface, where its light is lost.
    float cos_theta = dot(s.N, wi), pdf = microfacet_pdf(s, wo, wi);
    if (goes_through != cos_theta < 0.0 || pdf == 0.0) return BsdfSample(wi, vec3(0.0), 0.0, SCATTER);
    return BsdfSample(wi, microfacet_f(s, wo, wi) * abs(cos_theta) / pdf, pdf, SCATTER);
}
