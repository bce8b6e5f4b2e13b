#include "lib/cosine.glsl"
#include "lib/record.glsl"

// Blinn: brightest when N lies along H, halfway between the light and the eye.
float blinn(vec3 N, vec3 L, vec3 V, float shininess) {
    vec3 H = normalize(L + V);
    RECORD(H, H);
    RECORD(highlight_cosine, cosine(N, H));
    return sharpen(cosine(N, H), shininess);
}
