#version 330 core
// How far apart two finished pictures are.

uniform sampler2D side_a;
uniform sampler2D side_b;
uniform float gain;

out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = vec4(gain * abs(texelFetch(side_a, pixel, 0).rgb - texelFetch(side_b, pixel, 0).rgb), 1.0);
}
