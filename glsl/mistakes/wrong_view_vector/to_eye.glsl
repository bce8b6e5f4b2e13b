#include "lib/camera.glsl"

// MISTAKE: V is minus the eye's position, which points away from the eye.
vec3 to_eye(vec3 P) {
    return -eye_in_world;
}
