// What the basin and the deck look like. `blur` is the size there of one pixel.
#include "lib/basin.glsl"

uniform float tile_size;
uniform vec3 tile_color;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 40000) * uvec2(1597334677u, 3812015801u);
    return float(((bits.x ^ bits.y) * 1597334677u) >> 8u) / 16777216.0;
}

// 1 in the joints between slabs, blurred to its mean where they would shimmer.
float joints(vec2 at, vec2 slab, float width, float blur) {
    vec2 from_joint = abs(fract(at / slab + 0.5) - 0.5) * slab;
    float spread = max(width, blur);
    vec2 sharp = clamp(1.5 - from_joint / spread, 0.0, 1.0) * width / spread, mean = 2.0 * width / slab;
    vec2 joint = mix(sharp, mean, smoothstep(0.15, 0.4, spread / slab));
    return max(joint.x, joint.y);
}

vec3 basin_color(vec3 P, BasinHit hit, float blur) {
    if (hit.what == DECK) {
        vec2 past = abs(P.xz) - pool_half;
        // Pale stone round the edge, and boards beyond.
        bool stone = max(past.x, past.y) < 0.25;
        vec2 slab = stone ? vec2(0.5) : vec2(1.8, 0.16);
        vec2 at = stone ? past : P.xz + vec2(hash(vec2(floor(P.z / slab.y))) * slab.x, 0.0);
        float variety = hash(floor(at / slab) + (stone ? sign(P.xz) * 40.0 : vec2(0.0))) - 0.5;
        variety *= 1.0 - smoothstep(0.03, 0.15, blur);
        vec3 color = stone ? vec3(0.66, 0.61, 0.53) * (1.0 + 0.08 * variety)
                           : vec3(0.3, 0.165, 0.085) * (1.0 + 0.45 * variety);
        return color * (1.0 - (stone ? 0.4 : 0.8) * joints(at, slab, 0.004, blur));
    }
    if (tile_size == 0.0) return tile_color;
    vec2 at = hit.what == FLOOR ? P.xz : vec2(hit.N.x == 0.0 ? P.x : P.z, P.y - RIM);
    vec2 cell = floor(at / tile_size);
    vec3 color = tile_color * (0.93 + 0.14 * hash(cell));
    // A darker band runs round the waterline.
    if (hit.what == WALL && cell.y >= -2.0) color *= mix(vec3(0.1, 0.26, 0.55), vec3(0.2, 0.48, 0.75), hash(cell + 7.0));
    return mix(color, vec3(0.22, 0.3, 0.34), 0.85 * joints(at, vec2(tile_size), 0.034 * tile_size, blur));
}
