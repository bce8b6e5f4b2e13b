// The nearest of 256 levels.
vec3 quantise(vec3 value) {
    return floor(value * 255.0 + 0.5) * (1.0 / 255.0);
}
