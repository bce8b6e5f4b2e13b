// EXERCISE: one step of the wave equation, h_tt = c^2 (h_xx + h_yy) - damping h_t.
//
// Put a central difference for each derivative:
//
//   h_tt = (next - 2 h + previous) / dt^2      h_xx = (left - 2 h + right) / dx^2
//   h_t  = (next - previous) / (2 dt)          h_yy = (up - 2 h + down) / dx^2
//
// Solve for `next`, and return it. You are given courant2 = (c dt / dx)^2 and drag = damping dt / 2.

// A cell's height now and one step ago, and its four neighbours now.
struct Stencil {
    float h, previous;
    float left, right, up, down;
};

float next_height(Stencil s, float courant2, float drag) {
    return s.h;
}
