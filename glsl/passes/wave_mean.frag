#version 330 core
// Blending keeps a fading mean of this: the heights squared, or a mean of them to be smoothed again.

uniform sampler2D cells;
uniform bool squared;

out vec4 result;

void main() {
    vec4 value = texelFetch(cells, ivec2(gl_FragCoord.xy), 0);
    result = squared ? value * value : value;
}
