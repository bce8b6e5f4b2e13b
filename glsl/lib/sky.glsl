#include "engine/sky_colors.glsl"

vec3 sky(vec3 direction) {
    float low = 1.0 - abs(direction.y);
    float haze = low * low * low * low;  // air is thickest towards the horizon
    vec3 clear = direction.y > 0.0 ? sky_zenith : sky_ground;
    return clear + haze * (sky_horizon - clear);
}
