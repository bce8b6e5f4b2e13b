#version 330 core
// Where beams have spread apart their grid shows, so dim light is blurred. Where they have gathered, it stays
// sharp. Each two texels swap equal and opposite amounts, so the total is kept.

uniform sampler2D source;
uniform float sharpness;  // at 0, bright light is blurred too

out vec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    vec4 own = texelFetch(source, texel, 0);
    result = own;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        vec4 other = texelFetch(source, clamp(texel + offset, ivec2(0), last), 0);
        float share = float((2 - abs(offset.x)) * (2 - abs(offset.y))) / 16.0;
        result += share * (1.0 - sharpness * clamp(own.x + other.x - 2.0, 0.0, 1.0)) * (other - own);
    }
}
