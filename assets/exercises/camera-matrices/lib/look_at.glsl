// EXERCISE, part 1: the view matrix.
//
// Return the matrix that moves `eye` to the origin, and turns the world so that `target` lies along -Z and
// `up` points as nearly along +Y as it can. `up` need not be of unit length, or at right angles to the line of sight.
// GLSL takes a matrix column by column: mat4(a, b, c, d) has the columns a, b, c and d.
//
// The pictures have the eye at the origin, so only the check will tell whether your translation is right.

mat4 look_at(vec3 eye, vec3 target, vec3 up) {
    return mat4(1.0);
}
