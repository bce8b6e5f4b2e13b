// Triangles come from a texture, not from vertex attributes. That lets a vertex see the rest of its
// triangle, as flat shading needs, and lets the ray tracer read the same data.

#include "engine/data.glsl"

uniform samplerData mesh;  // in the objects' own spaces

vec4 triangle_texel(int triangle, int texel);
#include "generated/triangle.glsl"

vec4 triangle_texel(int triangle, int texel) { return data_at(mesh, TRIANGLE_TEXELS * triangle + texel); }

// A triangle starts with its three corners.
vec4 corner_texel(ivec2 corner, int texel);
#include "generated/corner.glsl"

vec4 corner_texel(ivec2 corner, int texel) { return triangle_texel(corner.x, CORNER_TEXELS * corner.y + texel); }

vec3 mesh_position(int triangle, int corner) { return corner_position(ivec2(triangle, corner)); }
vec3 mesh_normal(int triangle, int corner) { return corner_normal(ivec2(triangle, corner)); }

// One corner to a column, so that multiplying by the corners' weights blends them.
mat3 mesh_positions(int triangle) {
    return mat3(mesh_position(triangle, 0), mesh_position(triangle, 1), mesh_position(triangle, 2));
}

mat3 mesh_normals(int triangle) {
    return mat3(mesh_normal(triangle, 0), mesh_normal(triangle, 1), mesh_normal(triangle, 2));
}

vec3 face_normal(mat3 corners) {
    return normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
}
