// A cell's height now and one step ago, and its four neighbours now.
struct Stencil {
    float h, previous;
    float left, right, up, down;
};

// The wave equation, h_tt = c^2 (h_xx + h_yy) - damping h_t, with differences for derivatives.
//
//   courant2 = (c dt / dx)^2      drag = damping dt / 2
float next_height(Stencil s, float courant2, float drag) {
    float laplacian = s.left + s.right + s.up + s.down - 4.0 * s.h;
    return (2.0 * s.h - (1.0 - drag) * s.previous + courant2 * laplacian) / (1.0 + drag);
}
