#version 330 core
// Shares a beam out between the nine texels round where it lands. The weights are a quadratic
// B-spline: they always sum to 1, and have no corner that would show the grid of beams.

flat in vec2 landing;
flat in vec2 power;

out vec4 result;

void main() {
    vec2 away = abs(gl_FragCoord.xy - landing), outer = max(1.5 - away, 0.0);
    vec2 share = mix(outer * outer / 2.0, 0.75 - away * away, lessThan(away, vec2(0.5)));
    result = vec4(power * share.x * share.y, 0.0, 0.0);
}
