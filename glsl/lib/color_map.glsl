uniform samplerBuffer color_map;  // linear colours

vec3 mapped_color(float x) {
    float last = float(textureSize(color_map) - 1);
    return texelFetch(color_map, int(clamp(x, 0.0, 1.0) * last + 0.5)).rgb;
}
