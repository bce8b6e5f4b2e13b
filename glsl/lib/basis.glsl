// Three unit vectors at right angles, the last of which is the unit vector `z`.
mat3 orthonormal_basis(vec3 z) {
    vec3 x = normalize(abs(z.x) > 0.6 ? vec3(-z.y, z.x, 0.0) : vec3(0.0, -z.z, z.y));
    return mat3(x, cross(z, x), z);
}
