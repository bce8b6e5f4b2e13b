// MISTAKE: the normal goes by the object's own matrix, as positions do.
vec3 world_normal(mat3 world_to_object, vec3 n) {
    return normalize(inverse(world_to_object) * n);
}
