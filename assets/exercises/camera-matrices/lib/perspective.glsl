// EXERCISE, part 2: the perspective projection.
//
// The camera looks along -Z. `top` is tan(fov / 2), `aspect` is the picture's width over its height, and n and f are
// the depths of the near and far planes, both positive. Return the matrix that makes w the depth, and that takes
// the frustum to the cube from -1 to 1 once x, y and z are divided by w. The near plane goes to z = -1.

mat4 perspective(float top, float aspect, float n, float f) {
    // This only shrinks the scene to fit.
    return mat4(0.1 / aspect, 0.0, 0.0, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.0, -0.01, 0.0, 0.0, 0.0, 0.0, 1.0);
}
