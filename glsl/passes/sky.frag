#version 330 core
// What shows where no object does.
#include "engine/channel.glsl"
#include "engine/environment.glsl"
#include "engine/projection.glsl"

out vec4 result;

void main() {
    vec3 color = environment(pixel_ray(PIXEL).direction, sky_blur, SKY_BLUR == 1);
    RECORD(emission, color);
    result = OUTPUT(channel(color, MISS, vec3(0.0), ivec2(1, 0)));
}
