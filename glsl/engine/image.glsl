// All images, one after another in one list, so that a shader can reach any of them. Each is followed by
// its mipmap levels.
#include "engine/data.glsl"
#include "generated/sizes.glsl"
#include "generated/texture_view.glsl"
#include "lib/srgb.glsl"
#include "lib/wrapping.glsl"

uniform samplerData images;

struct Image {
    int start;
    ivec2 size, wrap;
    float last_level;
    bool is_nearest;
    bool is_color;
    bool is_studied;  // by the inspector and `show.textures`
};

// As src/render/model_buffers.rs lays them out.
Image mipmap(Image image, int level) {
    int area = image.size.x * image.size.y, longer = max(image.size.x, image.size.y);
    image.start += 4 * (area - (area >> 2 * level)) / 3 + 2 * (longer - (longer >> level));
    image.size = max(image.size >> level, 1);
    return image;
}

// The texel in any column and row, wrapped. Colours are decoded first, so that what is blended is light.
vec4 texel_of(Image image, ivec2 at) {
    ivec2 within = ivec2(wrapped_texel(at.x, image.size.x, image.wrap.x), wrapped_texel(at.y, image.size.y, image.wrap.y));
    vec4 texel = data_at(images, image.start + image.size.x * within.y + within.x);
    if (image.is_studied) { RECORD(texel_read, vec4(at, within)); }
    return image.is_color ? vec4(srgb_decode(texel.rgb), texel.a) : texel;
}

vec4 as_shown(Image image, vec4 value, vec2 uv, float level) {
    if (!image.is_studied || SHOWN_TEXTURES == TEXTURES_IMAGE) return value;
    if (SHOWN_TEXTURES == TEXTURES_COORDINATES) return vec4(srgb_decode(vec3(fract(uv), 0.0)), value.a);
    int last = LEVEL_TINTS.length() - 1;
    vec3 tint = mix(LEVEL_TINTS[min(int(level), last)], LEVEL_TINTS[min(int(level) + 1, last)], fract(level));
    return vec4(tint * (0.3 + 0.7 * dot(value.rgb, vec3(0.2126, 0.7152, 0.0722))), value.a);
}
