// 0 on the plain squares and 1 on the others, for a point p with normal n in the object's space.
float checker(vec3 p, vec3 n, float size, float fade) {
    if (size == 0.0) return 0.0;
    // Looking just under the surface keeps a flat face from lying on a border between cubes.
    vec3 cube = floor(p / size - 0.01 * n);
    float odd = mod(cube.x + cube.y + cube.z, 2.0);
    float contrast = fade > 0.0 ? exp(-dot(p, p) / (fade * fade)) : 1.0;
    return mix(0.5, odd, contrast);
}
