// EXERCISE: barycentric coordinates.
//
// a, b and c are a triangle's vertices on the screen, in either order, and p is any point. Return the weights
// (alpha, beta, gamma) that add up to 1 and make p = alpha * a + beta * b + gamma * c.
//
// Each is the signed area of the triangle that p makes with the opposite edge, over the whole triangle's.

vec3 barycentric_weights(vec2 a, vec2 b, vec2 c, vec2 p) {
    return vec3(1.0 / 3.0);
}
