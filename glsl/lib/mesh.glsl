// Triangles come from a texture, not from vertex attributes. That lets a vertex see the rest of its
// triangle, as flat shading needs, and lets the ray tracer read the same data.

uniform samplerBuffer mesh;

// As src/geometry/triangle.rs lays them out, in the object's space.
vec4 mesh_part(int triangle, int part) { return texelFetch(mesh, 7 * triangle + part); }
vec3 mesh_position(int triangle, int corner) { return mesh_part(triangle, 2 * corner).xyz; }
vec3 mesh_normal(int triangle, int corner) { return mesh_part(triangle, 2 * corner + 1).xyz; }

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
