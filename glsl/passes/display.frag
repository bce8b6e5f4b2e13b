#version 330 core
// Turns the linear picture into what a screen or a PNG holds.
#include "engine/frag_coord.glsl"
#include "engine/channel.glsl"
#include "engine/color_map.glsl"
#include "lib/quantise.glsl"
#include "lib/srgb.glsl"
#include "lib/tone_map.glsl"

uniform sampler2D film;
uniform vec2 film_corner;    // where the film's top left corner lies on the framebuffer
uniform float film_scale;    // framebuffer pixels to a film pixel
uniform vec2 channel_range;  // the depths or counts at the ends of the colour map
uniform float exposure;

out vec4 result;

vec3 film_at(vec2 pixel) {
    if (FITS == 1) return texelFetch(film, ivec2(pixel), 0).rgb;
    vec2 place = (pixel - film_corner) / film_scale, size = vec2(textureSize(film, 0));
    bool is_on_film = all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, size));
    return is_on_film ? texelFetch(film, ivec2(place), 0).rgb : vec3(0.0);
}

vec3 encode(vec3 value) {
    if (CHANNEL == NORMALS) return value == vec3(0.0) ? value : 0.5 + 0.5 * value;
    if (CHANNEL >= DEPTH) {
        float x = (value.x - channel_range.x) / (channel_range.y - channel_range.x);
        if (CHANNEL == LINEAR_DEPTH && value.x == 0.0) return vec3(1.0);
        return value.x == 0.0 ? value : srgb_encode(mapped_color(x));
    }
    vec3 light = clamp(tone_map(exposure * max(value, 0.0)), 0.0, 1.0);
    return SRGB == 1 ? srgb_encode(light) : light;
}

void main() {
    vec3 value = film_at(pixel_from_top());
    result = vec4(LINEAR == 1 ? value : quantise(encode(value)), 1.0);
}
