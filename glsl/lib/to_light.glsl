#include "engine/lights.glsl"

// L: the unit vector from P towards the light.
vec3 to_light(int light, vec3 P) {
    return normalize(light_offset(light, P));
}
