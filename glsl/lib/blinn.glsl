#include "lib/cosine.glsl"

// Blinn's highlight is brightest when N lies along H, halfway between the light and the eye.
float blinn(vec3 N, vec3 L, vec3 V, float shininess) {
    vec3 H = normalize(L + V);
    float cos_angle = cosine(N, H);
    return sharpen(cos_angle, shininess);
}
