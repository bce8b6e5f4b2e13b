// An absorbing wall lets a wave go on into it: dh/dn = -(1/c) dh/dt, along its normal n.
#include "lib/pml.glsl"

// `faces` counts the cell's sides that touch the wall: left and right, and then top and bottom. A slanted
// wall is a staircase of such sides, and each takes only the part of the flux that `normal` gives it.
// The condition holds at the side, half a cell away, and to second order that takes mass from the cell.
StepTerms beside_absorbing_wall(StepTerms k, vec2 faces, vec2 normal) {
    float flux = sqrt(k.courant2) * dot(faces, normal) / 2.0;
    float mass = max(1.0 - dot(faces, normal * normal) / 2.0, 0.5);
    return StepTerms(k.courant2 / mass, k.drag + flux / mass, k.source);
}
