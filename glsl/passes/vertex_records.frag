#version 330 core
// Writes what the inspector's build of a vertex shader has kept (engine/record.glsl).

flat in vec4 kept_record;

out vec4 result;

void main() {
    result = kept_record;
}
