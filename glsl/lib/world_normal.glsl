// A normal must stay at right angles to the surface when that is stretched, so it goes by the
// transpose of the inverse of the object's matrix.
vec3 world_normal(mat3 world_to_object, vec3 n) {
    return normalize(transpose(world_to_object) * n);
}
