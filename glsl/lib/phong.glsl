#include "lib/cosine.glsl"
#include "lib/record.glsl"

// Phong: brightest when the eye lies along R, the light's mirror direction.
float phong(vec3 N, vec3 L, vec3 V, float shininess) {
    vec3 R = 2.0 * dot(N, L) * N - L;
    RECORD(R, R);
    RECORD(highlight_cosine, cosine(R, V));
    return sharpen(cosine(R, V), shininess);
}
