#version 330 core
// Widens each line in space to a strip on the screen: six vertices a line.
#include "lib/projection.glsl"

uniform samplerBuffer lines;  // three entries a line: its start and width, its end, and its colour

out vec3 position;
noperspective out vec2 on_strip;  // pixels along the line, and across from its middle
flat out vec4 color;
flat out float width;

const vec2 CORNERS[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
    int line = gl_VertexID / 6;
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec4 start = texelFetch(lines, 3 * line), end = texelFetch(lines, 3 * line + 1);
    color = texelFetch(lines, 3 * line + 2);
    width = start.w;

    vec4 a = project(start.xyz), b = project(end.xyz);
    vec2 span = (b.xy / b.w - a.xy / a.w) * picture_centre;
    vec2 across = vec2(-span.y, span.x) / max(length(span), 1e-6);
    on_strip = vec2(corner.x * length(span), corner.y * (width + 1.0));
    position = corner.x == 0.0 ? start.xyz : end.xyz;

    vec4 clip = corner.x == 0.0 ? a : b;
    clip.xy += across * on_strip.y / picture_centre * clip.w;
    gl_Position = vec4(clip.x, -clip.y, 0.0, clip.w);  // a canvas counts rows from the bottom
}
