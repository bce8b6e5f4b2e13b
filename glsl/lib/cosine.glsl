// The cosine between two unit vectors, or 0 past a right angle. Rounding must not take it above 1.
float cosine(vec3 a, vec3 b) {
    return clamp(dot(a, b), 0.0, 1.0);
}

// pow(0, 0) is undefined in GLSL, and a cosine of 0 should give no highlight.
float sharpen(float cos_angle, float shininess) {
    return cos_angle > 0.0 ? pow(cos_angle, shininess) : 0.0;
}
