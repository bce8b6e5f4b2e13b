uniform sampler2D color_map;  // one row of linear colours

vec3 mapped_color(float x) {
    float last = float(textureSize(color_map, 0).x - 1);
    return texelFetch(color_map, ivec2(clamp(x, 0.0, 1.0) * last + 0.5, 0), 0).rgb;
}
