#version 330 core
// For draws that only ask whether any fragment passes the depth test.

out vec4 result;

void main() {
    result = vec4(0.0);
}
