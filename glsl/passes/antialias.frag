#version 330 core
// A draft has one sample a pixel, so its edges are stepped, and enlarging it enlarges the steps.
// This blurs each pixel along the edge that runs through it, and never across.
uniform sampler2D source;

in vec2 place;

out vec4 result;

// A smaller change in brightness is no edge, and is left nearly as it is.
const float FAINT = 0.1;

// In pixels, each way along the edge.
const float REACH = 0.9;

vec4 color_at(vec2 offset) {
    return texture(source, place + offset / vec2(textureSize(source, 0)));
}

// Read at a pixel's corner, it is the mean of four pixels.
float brightness_at(float x, float y) {
    return dot(color_at(vec2(x, y)).rgb, vec3(0.3, 0.5, 0.2));
}

void main() {
    float rising = brightness_at(0.5, 0.5) - brightness_at(-0.5, -0.5);
    float falling = brightness_at(0.5, -0.5) - brightness_at(-0.5, 0.5);
    vec2 gradient = vec2(rising + falling, rising - falling);
    vec2 along = vec2(-gradient.y, gradient.x) / (length(gradient) + FAINT);
    result = (color_at(-REACH * along) + color_at(REACH * along)) / 2.0;
}
