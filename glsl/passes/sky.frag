#version 330 core
// What shows where no object does.
#include "engine/channel.glsl"
#include "lib/camera.glsl"
#include "lib/sky.glsl"

out vec4 result;

void main() {
    vec3 color = sky(camera_ray(PIXEL).direction);
    RECORD(emission, color);
    result = OUTPUT(channel(color, MISS, vec3(0.0), ivec2(1, 0)));
}
