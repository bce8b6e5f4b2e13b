#include "engine/projection.glsl"

// V: the unit vector from P towards the eye. An orthographic camera's eye is at infinity, where w is 0.
vec3 to_eye(vec3 P) {
    vec4 eye = homogeneous_eye();
    return normalize(eye.xyz - eye.w * P);
}
