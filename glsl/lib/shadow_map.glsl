// A shadow map holds the depth of what the light sees. A point that lies deeper than that is in shadow.

float depth_in_map(int map, ivec2 texel);

// Percentage-closer filtering: the share that is lit of a square of texels, `width` a side, round `place`.
// Depths cannot be blended, so each texel is tested and the answers are.
float percentage_closer(int map, vec2 place, float depth, int width) {
    float side = max(float(width), 0.01);
    vec2 low = place - 0.5 * side, high = place + 0.5 * side, texel = floor(low);
    float lit = 0.0, all_weights = 0.0;
    do {
        vec2 overlap = min(high, texel + 1.0) - max(low, texel);
        if (depth <= depth_in_map(map, ivec2(texel))) lit += overlap.x * overlap.y;
        all_weights += overlap.x * overlap.y;
        texel = texel.x + 1.0 < high.x ? texel + vec2(1.0, 0.0) : vec2(floor(low.x), texel.y + 1.0);
    } while (texel.y < high.y);
    return lit / all_weights;
}

// A texel has one depth, but a tilted surface has many there, and would shadow itself. This is how far to lift a
// point along its normal N so that it clears all that the filter reaches, in texels. The light looks along `axis`.
float normal_offset(vec3 N, vec3 axis, int width) {
    float reach = 0.5 * sqrt(2.0) * float(width + 1);
    return reach * length(cross(N, axis)) + 0.25;
}
