// The projection matrix that takes a box to the cube from -1 to 1, and leaves w at 1. `top` is half the box's height.
mat4 orthographic(float top, float aspect, float n, float f) {
    return transpose(mat4(
        1.0 / (aspect * top), 0.0, 0.0, 0.0,
        0.0, 1.0 / top, 0.0, 0.0,
        0.0, 0.0, -2.0 / (f - n), -(f + n) / (f - n),
        0.0, 0.0, 0.0, 1.0));
}
