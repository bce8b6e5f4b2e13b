#include "lib/camera.glsl"

// V: the unit vector from P towards the eye.
vec3 to_eye(vec3 P) {
    return normalize(EYE - P);
}
