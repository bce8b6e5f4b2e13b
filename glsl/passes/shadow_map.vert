#version 330 core
// Places a vertex as a light sees it.
#include "engine/mesh.glsl"

uniform mat4 to_light_clip;  // from the object's own space
uniform vec4 to_depth;       // the same, to a depth from 0 to 1 that grows evenly

out float depth;
out vec3 barycentric;
flat out int triangle;

void main() {
    triangle = gl_VertexID / 3;
    barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    vec4 position = vec4(mesh_position(triangle, gl_VertexID % 3), 1.0);
    depth = dot(to_depth, position);
    gl_Position = to_light_clip * position;
}
