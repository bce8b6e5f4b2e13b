// The models' images, one after another in one table, so that a shader can reach any of them.
#include "engine/data.glsl"
#include "generated/sizes.glsl"
#include "generated/wrap.glsl"
#include "lib/srgb.glsl"

uniform samplerData images;

// `image` is its start in the table over IMAGE_STEP, its width and height, and its two ways of wrapping.
vec3 image_texel(vec4 image, vec2 texel) {
    vec2 size = image.yz;
    ivec2 wrap = ivec2(int(image.w) & 3, int(image.w) >> 2);
    vec2 mirrored = size - abs(mod(texel + 0.5, 2.0 * size) - size) - 0.5;
    texel = mix(mix(texel, mod(texel, size), equal(wrap, ivec2(REPEAT))), mirrored, equal(wrap, ivec2(MIRROR)));
    ivec2 at = ivec2(clamp(texel + 0.5, vec2(0.0), size - 0.5));
    return data_at(images, int(image.x) * IMAGE_STEP + at.y * int(size.x) + at.x).rgb;
}

// Blends the four texels round `uv`. No image is white.
vec3 image_color(vec4 image, vec2 uv) {
    if (IMAGES == 0 || image.y == 0.0) return vec3(1.0);
    vec2 place = uv * image.yz - 0.5, first = floor(place), share = place - first;
    vec3 top = mix(image_texel(image, first), image_texel(image, first + vec2(1.0, 0.0)), share.x);
    vec3 bottom = mix(image_texel(image, first + vec2(0.0, 1.0)), image_texel(image, first + 1.0), share.x);
    return srgb_decode(mix(top, bottom, share.y));
}
