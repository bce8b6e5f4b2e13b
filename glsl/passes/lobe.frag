#version 330 core
// For the inspector's polar plot: the highlight for each direction of view in the plane of N and L.
#include "engine/highlight.glsl"
#include "generated/sizes.glsl"
#include "lib/faces.glsl"

uniform vec3 normal;
uniform vec3 towards_light;
uniform vec3 away_from_light;  // along the surface
uniform float shininess;

out vec4 result;

void main() {
    float angle = radians(floor(gl_FragCoord.x) / float(LOBE_STEPS_A_DEGREE) - 90.0);
    vec3 V = cos(angle) * normal + sin(angle) * away_from_light;
    result = vec4(0.0);
    if (faces(normal, towards_light)) result = vec4(highlight(normal, towards_light, V, shininess));
}
