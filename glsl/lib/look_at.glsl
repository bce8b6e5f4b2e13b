// The view matrix: from the world to the camera's space, where the eye is at the origin and looks along -Z.
mat4 look_at(vec3 eye, vec3 target, vec3 up) {
    vec3 w = normalize(eye - target);
    vec3 u = normalize(cross(up, w));
    vec3 v = cross(w, u);
    // GLSL takes a matrix column by column, so rows are written and then transposed.
    return transpose(mat4(
        u, -dot(u, eye),
        v, -dot(v, eye),
        w, -dot(w, eye),
        0.0, 0.0, 0.0, 1.0));
}
