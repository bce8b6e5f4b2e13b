#include "engine/lights.glsl"

// MISTAKE: L keeps its length.
vec3 to_light(int light, vec3 P) {
    return light_offset(light, P);
}
