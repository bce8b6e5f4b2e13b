// Multiple importance sampling: the weight of a sample that another strategy could also have found.
// This is Veach's pdf^2 / (pdf^2 + other_pdf^2), in a form that cannot overflow to NaN.
float power_heuristic(float pdf, float other_pdf) {
    float ratio = other_pdf / pdf;
    return 1.0 / (1.0 + ratio * ratio);
}
