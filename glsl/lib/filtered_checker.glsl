// The integral of a square wave that is 1 from 0 to 1, and -1 from 1 to 2.
vec3 triangle_wave(vec3 x) {
    return 1.0 - abs(mod(x, 2.0) - 1.0);
}

// The mean of lib/checker.glsl over a box of some `width` round p. The pattern is a product of three square waves,
// and so its mean is the product of their means.
float filtered_checker(vec3 p, vec3 n, float size, float fade, vec3 width) {
    if (size == 0.0) return 0.0;
    vec3 x = mod(p / size - 0.01 * n, 2.0), w = max(width / size, 1e-3);
    vec3 mean = clamp((triangle_wave(x + 0.5 * w) - triangle_wave(x - 0.5 * w)) / w, -1.0, 1.0);
    // A box lets fine squares through as faint bands, which would flicker.
    mean *= 1.0 - smoothstep(1.0, 2.0, w);
    float contrast = fade > 0.0 ? exp(-dot(p, p) / (fade * fade)) : 1.0;
    return 0.5 - 0.5 * contrast * mean.x * mean.y * mean.z;
}
