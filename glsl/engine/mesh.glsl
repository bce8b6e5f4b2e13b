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

mat3x2 mesh_uvs(int triangle) {
    vec3 u = vec3(corner_u(ivec2(triangle, 0)), corner_u(ivec2(triangle, 1)), corner_u(ivec2(triangle, 2)));
    return transpose(mat2x3(u, triangle_v(triangle)));
}

// Interpolated normals make a flat triangle look curved, but its shadows would still show facets. This
// is the step from a point on it out to the curved surface that they stand for.
vec3 terminator_offset(mat3 corners, mat3 normals, vec3 weights) {
    vec3 p = corners * weights;
    vec3 below = vec3(dot(corners[0] - p, normals[0]), dot(corners[1] - p, normals[1]), dot(corners[2] - p, normals[2]));
    return normals * (weights * max(below, 0.0));
}

// The mean along its edges of how fast the normal turns.
float mesh_curvature(mat3 corners, mat3 normals) {
    mat3 edges = corners - mat3(corners[1], corners[2], corners[0]), turns = normals - mat3(normals[1], normals[2], normals[0]);
    float sum = 0.0;
    for (int i = 0; i < 3; i++) sum += dot(turns[i], edges[i]) / dot(edges[i], edges[i]);
    return sum / 3.0;
}
