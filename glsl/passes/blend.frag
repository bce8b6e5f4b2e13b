#version 330 core
// Stands in for blending, on devices that cannot blend into float32 textures.

uniform sampler2D destination;
uniform sampler2D source;
uniform vec2 shares;

out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = shares.x * texelFetch(destination, pixel, 0) + shares.y * texelFetch(source, pixel, 0);
}
