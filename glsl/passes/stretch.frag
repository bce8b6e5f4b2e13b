#version 330 core
// Lays a finished picture over the viewport, blurring it if it is smaller.
// llvmpipe has a fast path for a shader as plain as this.
uniform sampler2D source;

in vec2 place;

out vec4 result;

void main() {
    result = texture(source, place);
}
