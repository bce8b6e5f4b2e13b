#version 330 core
// A small blur that keeps the total. It hides the grid of beams, as the sun's own width would.

uniform sampler2D source;

out vec4 result;

void main() {
    vec2 size = vec2(textureSize(source, 0)), place = gl_FragCoord.xy;
    // Each of these reads blends four texels.
    const float RADIUS = 0.5;
    vec2 low = (place - RADIUS) / size, high = (place + RADIUS) / size;
    vec4 upper = texture(source, low) + texture(source, vec2(high.x, low.y));
    result = (upper + texture(source, vec2(low.x, high.y)) + texture(source, high)) / 4.0;
}
