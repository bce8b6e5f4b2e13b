// How the path tracer's surfaces pass light on. Of what arrives, `mirror` is mirrored, `glass` is
// reflected or refracted, and the rest is spread out: some in a glossy lobe, and the remainder
// evenly.
#include "lib/around.glsl"
#include "lib/cosine.glsl"
#include "lib/fresnel.glsl"
#include "lib/ray_kinds.glsl"
#include "lib/refraction.glsl"
#include "lib/surface.glsl"

// Phong's lobe round the mirror direction R. The part that would dip under the surface is folded
// back up, so the lobe sums to exactly 1 at any angle.
float glossy_lobe(vec3 N, vec3 R, vec3 L, float shininess) {
    float above = sharpen(cosine(R, L), shininess), below = sharpen(cosine(R, reflect(L, N)), shininess);
    return (shininess + 1.0) / (2.0 * PI) * (above + below);
}

// The lobe's share of the light. This much makes a highlight as bright as in the lighting equation.
float gloss_of(Material m) {
    return min(2.0 * m.specular / (m.shininess + 1.0), 1.0);
}

struct Spread {
    vec3 share;  // of the light from L, per solid angle, that leaves along the path: BRDF times cosine
    float pdf;   // how likely `scatter` is to pick L
};

// D is the direction that the path arrives in.
Spread spread(Surface s, vec3 D, vec3 L) {
    Material m = s.material;
    float rough = dot(s.N, L) > 0.0 ? max(1.0 - m.mirror - m.glass, 0.0) : 0.0;
    float gloss = gloss_of(m);
    float matte = (1.0 - gloss) * cosine(s.N, L) / PI;
    float glossy = gloss * glossy_lobe(s.N, reflect(D, s.N), L, m.shininess);
    return Spread(rough * (m.color * m.diffuse * matte + glossy), rough * (matte + glossy));
}

struct Scatter {
    Ray ray;
    vec3 weight;
    float pdf;  // 0 for a mirror or glass, which allow just one direction
    int kind;
};

// Picks the path's next ray, each way as often as light goes that way.
Scatter scatter(Surface s, vec3 D) {
    Material m = s.material;
    float eta = s.front ? 1.0 / m.ior : m.ior;
    float F = GLASS == 1 ? fresnel(cosine(-D, s.N), eta) : 0.0;
    RECORD(finish, vec3(m.mirror, m.glass, eta));
    RECORD(fresnel, F);
    vec3 R = reflect(D, s.N);

    float pick = random();
    if (MIRRORS + GLASS + MODEL_MATERIALS > 0 && pick < m.mirror + m.glass * F) {
        return Scatter(Ray(s.P + s.lift, R), vec3(1.0), 0.0, REFLECT);
    }
    if (GLASS == 1 && pick < m.mirror + m.glass) {
        return Scatter(Ray(s.P - s.lift, refraction(D, s.N, eta)), vec3(1.0), 0.0, REFRACT);
    }

    // A matte surface is the lobe of exponent 1 round N.
    bool glossy = false;
    if (SHINY == 1) glossy = random() < gloss_of(m);
    vec3 L = around(glossy ? R : s.N, pow(1.0 - random(), 1.0 / (1.0 + (glossy ? m.shininess : 1.0))));
    if (dot(L, s.N) < 0.0) L = reflect(L, s.N);
    Spread along = spread(s, D, L);
    return Scatter(Ray(s.P + s.lift, L), along.pdf > 0.0 ? along.share / along.pdf : vec3(0.0), along.pdf, SCATTER);
}
