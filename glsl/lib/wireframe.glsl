#include "engine/projection.glsl"

uniform float line_weight;

// Inks the pixels that lie on an edge of their triangle: dark on a light surface, light on a dark.
vec3 wireframe(vec3 color, vec3 P, vec3 edge_distances) {
    float pixel_size = pixel_size_at(depth_of(P));
    float pixels_from_edge = min(edge_distances.x, min(edge_distances.y, edge_distances.z)) / pixel_size;
    float half_width = line_weight * max(0.5, picture_centre.y / 600.0);
    float cover = 0.8 * clamp(half_width + 0.5 - pixels_from_edge, 0.0, 1.0);
    vec3 ink = vec3(0.25 * (1.0 - smoothstep(0.02, 0.15, max(color.r, max(color.g, color.b)))));
    return mix(color, ink, cover);
}
