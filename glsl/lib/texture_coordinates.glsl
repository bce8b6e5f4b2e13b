// Where a texture lies on each shape, for a point p with outward normal n in the shape's own space.
// u runs from the image's left edge to its right, and v from its top to its bottom.
#include "lib/constants.glsl"

struct TexturePoint {
    vec2 uv;
    mat3x2 gradient;  // takes a small step along the surface to the change in uv
};

// By longitude and latitude, with the image's middle facing +Z.
TexturePoint on_sphere(vec3 point) {
    vec3 p = normalize(point);
    float ring = max(length(p.xz), 1e-6);
    vec2 uv = vec2(0.5 + atan(p.x, p.z + 1e-20) / (2.0 * PI), atan(ring, p.y) / PI);
    vec3 east = vec3(p.z, 0.0, -p.x) / ring, south = cross(east, p);
    return TexturePoint(uv, transpose(mat2x3(east / (2.0 * PI * ring), south / PI)));
}

// Once over the square from -1 to 1, upright as seen from outside. On a level face, the top edge is at the back.
TexturePoint on_face(vec3 p, vec3 n) {
    vec3 size = abs(n);
    bool is_level = size.y > max(size.x, size.z);
    vec3 right = is_level ? vec3(1.0, 0.0, 0.0) : size.x > size.z ? vec3(0.0, 0.0, -sign(n.x)) : vec3(sign(n.z), 0.0, 0.0);
    vec3 down = is_level ? vec3(0.0, 0.0, sign(n.y)) : vec3(0.0, -1.0, 0.0);
    mat3x2 gradient = transpose(mat2x3(right, down)) / 2.0;
    return TexturePoint(0.5 + gradient * p, gradient);
}

// Blended from the corners' own coordinates.
TexturePoint on_triangle(mat3 corners, mat3x2 uvs, vec3 weights) {
    vec3 first = corners[1] - corners[0], second = corners[2] - corners[0];
    vec3 n = normalize(cross(first, second));
    mat3x2 weights_gradient = transpose(mat2x3(cross(second, n), cross(n, first))) / dot(cross(first, second), n);
    return TexturePoint(uvs * weights, mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]) * weights_gradient);
}
