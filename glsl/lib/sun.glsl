#include "lib/fresnel.glsl"
#include "lib/refraction.glsl"
#include "lib/ripples.glsl"

uniform vec3 to_sun;
uniform vec3 sun_color;
uniform float map_margin;

// The way that sunlight travels under level water, and the share of it that gets in.
vec3 refracted_sun() { return refraction(-to_sun, vec3(0.0, 1.0, 0.0), 1.0 / water_ior); }
float sun_transmittance() { return 1.0 - fresnel(to_sun.y, 1.0 / water_ior); }

// A caustic map is laid out by where that light would have entered, so it is the same at any depth.
vec2 map_place(vec3 P) {
    vec3 down = refracted_sun();
    return 0.5 + 0.5 * (P.xz - down.xz * P.y / down.y) / (pool_half + map_margin);
}
