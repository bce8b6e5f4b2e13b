#version 330 core
// A line with a dark rim, so that it shows on any picture. Behind an object it is dashed.
#include "engine/frag_coord.glsl"
#include "engine/film_depth.glsl"

in vec3 position;
in vec3 on_strip_w;
flat in vec4 color;
flat in float width;

out vec4 result;

void main() {
    vec2 on_strip = on_strip_w.xy / on_strip_w.z;
    float core = clamp(0.5 * width + 0.5 - abs(on_strip.y), 0.0, 1.0);
    float rim = color.a == 1.0 ? 0.6 * clamp(width + 0.5 - abs(on_strip.y), 0.0, 1.0) : 0.0;
    float cover = max(core, rim);
    bool gap = is_hidden(position, pixel_from_top()) && (color.a < 1.0 || fract(on_strip.x / (4.0 * width)) > 0.6);
    result = vec4(color.rgb * core / max(cover, 1e-6), gap ? 0.0 : color.a * cover);
}
