#version 330 core
// Shares a beam out between the four texels round where it lands.

flat in vec2 landing;
flat in vec2 power;

out vec4 result;

void main() {
    vec2 near = max(1.0 - abs(gl_FragCoord.xy - landing), 0.0);
    result = vec4(power * near.x * near.y, 0.0, 0.0);
}
