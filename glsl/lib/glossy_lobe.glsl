#include "lib/cosine.glsl"
#include "lib/sampling.glsl"

// Phong's lobe about the mirror direction of wo, as a density over wi. The part that would dip under
// the surface is folded back up, so it integrates to exactly 1 at any angle.
float glossy_lobe(vec3 N, vec3 wo, vec3 wi, float exponent) {
    vec3 R = reflect(-wo, N);
    float above = sharpen(cosine(R, wi), exponent), below = sharpen(cosine(R, reflect(wi, N)), exponent);
    return (exponent + 1.0) / (2.0 * PI) * (above + below);
}

// A direction from such a lobe about `axis`. With exponent 1 about N, it is cosine weighted.
vec3 sample_lobe(vec3 N, vec3 axis, float exponent) {
    vec3 wi = sample_azimuth(axis, pow(1.0 - random(), 1.0 / (1.0 + exponent)));
    return dot(wi, N) < 0.0 ? reflect(wi, N) : wi;
}
