// The tank's heights as the pool's surface.
#include "lib/basin.glsl"

uniform sampler2D surface;  // from passes/wave_unpack.frag
uniform float lift;         // the height in space of one unit of the tank's
uniform float cell_side;
uniform float water_ior;

struct Ripple {
    float height;
    vec2 slope;
    bool is_wall;
};

Ripple to_ripple(vec4 water) {
    // Water that has blown up stays in the basin.
    if (!(abs(water.x) * lift < 1e3)) water.xyz = vec3(0.0);
    return Ripple(clamp(water.x * lift, -0.9 * pool_depth, 0.9 * RIM), water.yz * lift / cell_side, water.w < 0.0);
}

Ripple ripple_at(vec2 xz) {
    return to_ripple(texture(surface, 0.5 + 0.5 * xz / pool_half));
}

// Caustics show the surface's curvature, in which plain blending would draw every cell as a square.
// A cubic B-spline is smooth, and four blended reads make one.
Ripple smooth_ripple_at(vec2 xz) {
    vec2 size = vec2(textureSize(surface, 0));
    vec2 place = (0.5 + 0.5 * xz / pool_half) * size - 0.5, f = fract(place), g = 1.0 - f;
    vec2 w0 = g * g * g / 6.0, w1 = 2.0 / 3.0 - f * f * (2.0 - f) / 2.0, w3 = f * f * f / 6.0;
    vec2 upper = 1.0 - w0 - w1;
    vec2 low = (floor(place) - 0.5 + w1 / (w0 + w1)) / size, high = (floor(place) + 1.5 + w3 / upper) / size;
    vec4 top = mix(texture(surface, low), texture(surface, vec2(high.x, low.y)), upper.x);
    vec4 bottom = mix(texture(surface, vec2(low.x, high.y)), texture(surface, high), upper.x);
    return to_ripple(mix(top, bottom, upper.y));
}

vec3 normal_of(Ripple ripple) {
    return normalize(vec3(-ripple.slope.x, 1.0, -ripple.slope.y));
}

// Where a ray that heads for the surface meets it: the level plane, and then two of Newton's steps.
float hit_water(Ray ray, out Ripple ripple) {
    float t = -ray.origin.y / ray.direction.y;
    for (int i = 0; i < 2; i++) {
        vec3 P = point_on(ray, t);
        ripple = ripple_at(P.xz);
        // At a grazing angle the full step could leap over a crest.
        float closing = max(1.0 - dot(ripple.slope, ray.direction.xz) / ray.direction.y, 0.7) * ray.direction.y;
        t += (ripple.height - P.y) / closing;
    }
    return max(t, 0.0);
}
