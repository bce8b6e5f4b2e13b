// The share of unpolarised light that a boundary reflects; eta is as for refraction.
float fresnel(float cos_in, float eta) {
    float sin_out_squared = eta * eta * (1.0 - cos_in * cos_in);
    if (sin_out_squared >= 1.0) return 1.0;  // total internal reflection
    float cos_out = sqrt(1.0 - sin_out_squared);
    float r_perpendicular = (eta * cos_in - cos_out) / (eta * cos_in + cos_out);
    float r_parallel = (cos_in - eta * cos_out) / (cos_in + eta * cos_out);
    return (r_perpendicular * r_perpendicular + r_parallel * r_parallel) / 2.0;
}
