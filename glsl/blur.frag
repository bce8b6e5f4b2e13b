#version 330 core
// A small blur that keeps the total. It hides the grid of sunbeams, as the sun's own width would.

uniform sampler2D source;

out vec4 result;

void main() {
    vec2 size = vec2(textureSize(source, 0)), place = gl_FragCoord.xy;
    // Each of these reads blends four texels.
    const float REACH = 0.5;
    result = (texture(source, (place + vec2(-REACH, -REACH)) / size) + texture(source, (place + vec2(REACH, -REACH)) / size)
        + texture(source, (place + vec2(-REACH, REACH)) / size) + texture(source, (place + vec2(REACH, REACH)) / size)) / 4.0;
}
