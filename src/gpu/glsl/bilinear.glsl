// Put before every shader where the device cannot filter float32 textures.
vec4 raywave_bilinear(sampler2D image, vec2 place) {
    ivec2 last = textureSize(image, 0) - 1;
    vec2 texel = clamp(place * vec2(last + 1) - 0.5, vec2(0.0), vec2(last)), share = fract(texel);
    ivec2 low = ivec2(texel), high = min(low + 1, last);
    vec4 top = mix(texelFetch(image, low, 0), texelFetch(image, ivec2(high.x, low.y), 0), share.x);
    vec4 bottom = mix(texelFetch(image, ivec2(low.x, high.y), 0), texelFetch(image, high, 0), share.x);
    return mix(top, bottom, share.y);
}
#define texture(image, place) raywave_bilinear(image, place)
