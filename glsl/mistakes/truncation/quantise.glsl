// MISTAKE: the fraction is dropped, so every value goes down.
vec3 quantise(vec3 value) {
    return floor(value * 255.0) / 255.0;
}
