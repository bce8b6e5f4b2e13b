// The colour of the tank at one place, in every view of it.
#include "engine/color_map.glsl"

uniform sampler2D surface;  // from passes/wave_unpack.frag
uniform vec2 range;         // the values at the two ends of the colour map
uniform vec3 background;
uniform bool shows_waves;   // if not, the water is drawn level, which in decibels is the bottom of the range

const vec3 WALL = vec3(0.3, 0.32, 0.35);
const vec3 EXPLODED = vec3(1.0, 0.0, 1.0);

// `place` counts cells from the tank's top left corner.
vec4 water_at(vec2 place) {
    vec4 water = SMOOTH == 1 ? texture(surface, place / vec2(textureSize(surface, 0))) : texelFetch(surface, ivec2(place), 0);
    return shows_waves ? water : vec4(range.y > 0.0 ? 0.0 : range.x, 0.0, 0.0, water.w);
}

bool in_tank(vec2 place) {
    return all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, vec2(textureSize(surface, 0))));
}

// A wall's speed is stored as -1, so blending draws its edge halfway between two cells.
float wall_share(vec4 water) {
    return SPEED_MAP == 1 ? 1.0 - smoothstep(-0.25, 0.25 * float(SMOOTH) + 1e-9, water.w) : 0.0;
}

vec3 water_color(vec4 water) {
    vec3 color = mapped_color((water.x - range.x) / (range.y - range.x));
    // Another medium gets a faint veil, so that it shows in still water.
    if (SPEED_MAP == 1) color = mix(color, vec3(0.2, 0.3, 0.3), 0.17 * min(abs(1.0 - water.w), 0.7));
    return abs(water.x) < 1e30 ? color : EXPLODED;
}
