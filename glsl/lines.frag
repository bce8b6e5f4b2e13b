#version 330 core
// A line with a dark rim, so that it shows on any picture. Behind an object it is dashed.
#include "lib/behind.glsl"
#include "lib/canvas.glsl"

in vec3 position;
noperspective in vec2 on_strip;
flat in vec4 color;
flat in float width;

out vec4 result;

void main() {
    float core = clamp(0.5 * width + 0.5 - abs(on_strip.y), 0.0, 1.0);
    float rim = color.a == 1.0 ? 0.6 * clamp(width + 0.5 - abs(on_strip.y), 0.0, 1.0) : 0.0;
    float cover = max(core, rim);
    bool gap = is_hidden(position, canvas_pixel()) && (color.a < 1.0 || fract(on_strip.x / (4.0 * width)) > 0.6);
    result = vec4(color.rgb * core / max(cover, 1e-6), gap ? 0.0 : color.a * cover);
}
