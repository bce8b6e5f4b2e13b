// The projection matrix: from the camera's space to clip space. Dividing by w, which is the depth, then
// takes the frustum to the cube from -1 to 1. `top` is tan(fov / 2), and n and f are the near and far planes' depths.
mat4 perspective(float top, float aspect, float n, float f) {
    return transpose(mat4(
        1.0 / (aspect * top), 0.0, 0.0, 0.0,
        0.0, 1.0 / top, 0.0, 0.0,
        0.0, 0.0, -(f + n) / (f - n), -2.0 * f * n / (f - n),
        0.0, 0.0, -1.0, 0.0));
}
