#version 330 core
// A shadow map has no colours. The depth test leaves it the depth of what is nearest to the light.

#if ALPHA || SINGLE_SIDED
#include "engine/model_material.glsl"

uniform vec4 light_in_object;  // a homogeneous point
#endif

in float depth;
in vec3 barycentric;
flat in int triangle;

void main() {
    gl_FragDepth = depth;
#if ALPHA || SINGLE_SIDED
    mat3 corners = mesh_positions(triangle);
    bool front = dot(face_normal(corners), light_in_object.xyz - light_in_object.w * corners[0]) > 0.0;
    // What is partly transparent fills that share of the texels, in an even pattern.
    float threshold = 0.01 + 0.98 * fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.569840)));
    if (coverage(0, triangle, barycentric, front) < threshold) gl_FragDepth = 1.0;
#endif
}
