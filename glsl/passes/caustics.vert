#version 330 core
// One beam of sunlight: refracts it through the rippled surface, and finds where it crosses one level.
// Where many land close together the light is bright, and none is made or lost.
#include "engine/nearest_hit.glsl"
#include "lib/camera.glsl"
#include "lib/cosine.glsl"
#include "lib/sun.glsl"

uniform ivec2 map_size;
uniform float map_depth;

flat out vec2 landing;  // in texels
flat out vec2 power;    // before and after the shadows of objects under water

void main() {
    // One beam for each texel, so that level water gives exactly 1 everywhere.
    vec2 texel = vec2(gl_VertexID % map_size.x, gl_VertexID / map_size.x) + 0.5;
    vec2 xz = (2.0 * texel / vec2(map_size) - 1.0) * (pool_half + map_margin);
    Ripple ripple = smooth_ripple_at(xz);
    vec3 P = vec3(xz.x, ripple.height, xz.y), N = normal_of(ripple);

    // A patch that leans towards the sun catches more of it, and Fresnel's share is reflected.
    float caught = cosine(N, to_sun) / (N.y * to_sun.y) * (1.0 - fresnel(cosine(N, to_sun), 1.0 / water_ior)) / sun_transmittance();
    bool in_sun = !ripple.is_wall && hit_basin(Ray(P, to_sun)).t == MISS;
    if (in_sun) in_sun = !is_occluded(Ray(P - eye_in_world, to_sun), MISS);
    Ray beam = Ray(P, refraction(-to_sun, N, 1.0 / water_ior));
    float t = (-map_depth - P.y) / beam.direction.y;
    power = vec2(0.0);
    if (in_sun) power = caught * vec2(1.0, !is_occluded(Ray(P - eye_in_world, beam.direction), t));

    vec2 place = over_pool(P) && in_sun ? map_place(point_on(beam, t)) : vec2(-1.0);
    landing = place * vec2(map_size);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    gl_PointSize = 3.0;
}
