// A rasteriser cannot follow a ray through glass. It looks up a picture of the opaque things instead, where
// the ray would come out of a slab of the material's thickness.
#include "engine/projection.glsl"
#include "lib/beer.glsl"
#include "lib/constants.glsl"
#include "lib/cosine.glsl"
#include "lib/fresnel.glsl"
#include "lib/interaction.glsl"
#include "lib/random.glsl"
#include "lib/refraction.glsl"

uniform sampler2D behind;

vec3 behind_at(vec2 pixel) {
    return texelFetch(behind, clamp(ivec2(pixel), ivec2(0), textureSize(behind, 0) - 1), 0).rgb;
}

vec3 seen_through(Material m, vec3 P, vec3 N, vec3 V) {
    float eta = 1.0 / m.ior;
    vec3 exit = P + m.thickness * refraction(-V, N, eta);
    vec2 pixel = m.thickness > 0.0 && SPACES == 0 ? pixel_of(exit) : PIXEL;

    // Rough glass averages a disc, on a spiral that each pixel and sample turns differently.
    const int TAPS = 12;
    start_random(PIXEL);
    float radius = 0.2 * focal_length * m.roughness * m.roughness * min(2.0 * abs(m.ior - 1.0), 1.0), turn = random();
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.0 * PI * (turn + 0.381966 * float(i));
        sum += behind_at(pixel + radius * (float(i) + turn) / float(TAPS) * vec2(cos(angle), sin(angle)));
    }
    return m.glass * (1.0 - fresnel(cosine(N, V), eta)) * m.tint * beer(m.absorption, m.thickness) * sum / float(TAPS);
}
