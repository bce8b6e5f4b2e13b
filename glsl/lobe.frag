#version 330 core
// For the inspector's polar plot: the highlight for each direction of view in the plane of N and L.
#include "lib/faces.glsl"
#include "lib/highlight.glsl"

uniform vec3 normal;
uniform vec3 towards_light;
uniform vec3 away_from_light;  // along the surface
uniform float shininess;

out vec4 result;

void main() {
    float angle = radians(floor(gl_FragCoord.x) / 4.0 - 90.0);
    vec3 V = cos(angle) * normal + sin(angle) * away_from_light;
    result = vec4(0.0);
    if (faces(normal, towards_light)) result = vec4(highlight(normal, towards_light, V, shininess));
}
