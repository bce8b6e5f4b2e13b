#include "lib/blinn.glsl"
#include "lib/phong.glsl"

float highlight(vec3 N, vec3 L, vec3 V, float shininess) {
    // The inspector draws both R and H, so it also runs the model that is not in use.
    RECORD(other_model, BLINN == 1 ? phong(N, L, V, shininess) : blinn(N, L, V, shininess));
    return BLINN == 1 ? blinn(N, L, V, shininess) : phong(N, L, V, shininess);
}
