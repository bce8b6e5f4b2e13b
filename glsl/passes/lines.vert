#version 330 core
// Widens each line in space to a strip on the screen: six vertices a line.
#include "engine/data.glsl"
#include "engine/matrices.glsl"
#include "engine/projection.glsl"

uniform samplerData lines;

vec4 line_texel(int line, int texel);
#include "generated/line.glsl"

vec4 line_texel(int line, int texel) { return data_at(lines, LINE_TEXELS * line + texel); }

out vec3 position;
// Pixels along the line and across from its middle, and 1. All are times w, which undoes perspective correction.
out vec3 on_strip_w;
flat out vec4 color;
flat out float width;

const vec2 CORNERS[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
    int line = gl_VertexID / 6;
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec3 start = line_start(line), end = line_end(line);
    color = line_color(line);
    width = line_width(line);

    mat4 to_clip = projection_matrix() * view_matrix();
    vec4 a = to_clip * vec4(start, 1.0), b = to_clip * vec4(end, 1.0);
    vec2 span = (b.xy / b.w - a.xy / a.w) * picture_centre;
    vec2 across = vec2(-span.y, span.x) / max(length(span), 1e-6);
    vec2 on_strip = vec2(corner.x * length(span), corner.y * (width + 1.0));
    position = sight_of(corner.x == 0.0 ? start : end);

    vec4 clip = corner.x == 0.0 ? a : b;
    on_strip_w = vec3(on_strip, 1.0) * clip.w;
    clip.xy += across * on_strip.y / picture_centre * clip.w;
    gl_Position = vec4(clip.xy, 0.0, clip.w);
}
