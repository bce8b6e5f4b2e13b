// Whitted's tracer has one reflected and one refracted ray for each hit. On rough glass, each sample sends them
// off another microfacet, as in Cook's distribution ray tracing.
#include "lib/interaction.glsl"

#if MICROFACETS && GLASS
#include "lib/random_pair.glsl"
#include "lib/visible_normals.glsl"

bool is_rough_glass(Material m) {
    return has_microfacets(m) && m.glass > 0.0 && m.roughness > 0.0 && m.ior != 1.0;
}

void start_facets() { start_random(PIXEL); }

vec3 facet_normal(Surface s, vec3 V) {
    vec3 H = sample_visible_normal(s.N, V, s.material.roughness * s.material.roughness, random_pair());
    return is_rough_glass(s.material) ? H : s.N;
}

// The share of such rays that get past the other facets.
float unmasked(Surface s, float cos_theta) {
    return is_rough_glass(s.material) ? smith(clamp(cos_theta, 0.0, 1.0), s.material.roughness * s.material.roughness) : 1.0;
}
#else
void start_facets() {}
vec3 facet_normal(Surface s, vec3 V) { return s.N; }
float unmasked(Surface s, float cos_theta) { return 1.0; }
#endif
