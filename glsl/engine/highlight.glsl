#include "lib/blinn.glsl"
#include "lib/phong.glsl"

float highlight(vec3 N, vec3 L, vec3 V, float shininess) {
    // The inspector draws both R and H, so it also runs the model that is not in use.
#if BLINN
    RECORD(other_model, phong(N, L, V, shininess));
    return blinn(N, L, V, shininess);
#else
    RECORD(other_model, blinn(N, L, V, shininess));
    return phong(N, L, V, shininess);
#endif
}
