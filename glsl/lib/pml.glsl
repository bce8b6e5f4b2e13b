// A perfectly matched layer (Berenger). It damps only the part of a wave that runs across it, and
// keeps the water's impedance, so that nothing reflects on the way in, at any angle or frequency.
// Its damping along x and y, times dt / 2, is `sigma`.

// What the wave step of lib/next_height.glsl is given, and what is added to its result.
struct StepTerms {
    float courant2, drag, source;
};

// The damping starts gently, at the tank's edge. `depth` runs from 0 there to 1.
float pml_profile(float depth) {
    return depth * depth * depth;
}

// Between two cells, an auxiliary field integrates the slope, and decays at the layer's own rate.
float pml_auxiliary(float field, float slope, float sigma_along, float sigma_across) {
    return ((1.0 - sigma_along) * field + (sigma_across - sigma_along) * slope) / (1.0 + sigma_along);
}

// In the layer the wave equation has more damping, and the auxiliary field's divergence as a source.
StepTerms pml_terms(float courant2, float drag, vec2 sigma, float h, float divergence) {
    float corner = sigma.x * sigma.y, damping = drag + sigma.x + sigma.y;
    float source = (courant2 * divergence - 4.0 * corner * h) / (1.0 + corner + damping);
    return StepTerms(courant2 / (1.0 + corner), damping / (1.0 + corner), source);
}
