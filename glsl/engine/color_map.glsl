#include "engine/data.glsl"
#include "generated/sizes.glsl"

uniform samplerData color_map;  // linear colours

vec3 mapped_color(float x) {
    return data_at(color_map, int(clamp(x, 0.0, 1.0) * float(COLOR_MAP_SIZE - 1) + 0.5)).rgb;
}
