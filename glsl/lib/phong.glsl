#include "lib/cosine.glsl"

// Phong's highlight is brightest when the eye lies along R, which is L mirrored about the normal.
float phong(vec3 N, vec3 L, vec3 V, float shininess) {
    vec3 R = 2.0 * dot(N, L) * N - L;
    float cos_angle = cosine(R, V);
    return sharpen(cos_angle, shininess);  // pow, made safe at 0
}
