#version 330 core
// The outside view's pane: the frozen camera's picture on its image plane, with the pixel grid.
#include "engine/frag_coord.glsl"
#include "engine/film_depth.glsl"
#include "engine/projection.glsl"

uniform sampler2D picture;  // finished, so row 0 is the bottom
uniform vec3 pane_corner;   // bottom left
uniform vec3 pane_across;
uniform vec3 pane_up;

out vec4 result;

void main() {
    Ray ray = pixel_ray(pixel_from_top());
    vec3 N = cross(normalize(pane_across), normalize(pane_up));
    float t = dot(pane_corner - ray.origin, N) / dot(ray.direction, N);
    vec3 P = point_on(ray, t);
    vec2 share = vec2(
        dot(P - pane_corner, pane_across) / dot(pane_across, pane_across),
        dot(P - pane_corner, pane_up) / dot(pane_up, pane_up));
    vec2 pixel = share * vec2(textureSize(picture, 0));

    // Grid lines are one screen pixel wide, and fade out where they would crowd.
    vec2 blur = fwidth(pixel);
    vec2 on_line = (1.0 - min(abs(pixel - round(pixel)) / blur, 1.0)) * (1.0 - smoothstep(0.2, 0.4, blur));
    vec3 color = mix(texelFetch(picture, ivec2(pixel), 0).rgb, vec3(0.1), 0.7 * max(on_line.x, on_line.y));

    bool on_pane = t > 0.0 && share == clamp(share, 0.0, 0.99999) && !is_hidden(sight_of(P), pixel_from_top());
    result = on_pane ? vec4(color, 0.94) : vec4(0.0);
}
