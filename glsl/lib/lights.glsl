#include "lib/ray.glsl"

uniform vec4 light_places[LIGHTS + 1];  // w = 1: a position; w = 0: a direction towards the light
uniform vec4 light_colors[LIGHTS + 1];  // w = 1: falls off with distance

// From P to the light, at full length.
vec3 light_offset(int light, vec3 P) {
    return light_places[light].xyz - light_places[light].w * P;
}

float light_distance(int light, vec3 P) {
    return light_places[light].w == 0.0 ? MISS : length(light_offset(light, P));
}

// The light that arrives at P.
vec3 light_color(int light, vec3 P) {
    vec3 offset = light_offset(light, P);
    float spread = light_colors[light].w == 0.0 ? 1.0 : dot(offset, offset);
    return light_colors[light].rgb / spread;
}
