// EXERCISE: Blinn's highlight.
//
// N, L and V are unit vectors: the surface's normal, the way to the light, and the way to the eye.
// Find H, the unit vector halfway between L and V. Return the cosine between N and H to the power
// `shininess`, or 0 if that cosine is negative.
//
// If you keep it in a variable `vec3 H`, the inspector draws it.

float blinn(vec3 N, vec3 L, vec3 V, float shininess) {
    return 0.0;
}
