#include "lib/basis.glsl"
#include "lib/constants.glsl"
#include "lib/random_pair.glsl"

// A unit vector whose cosine with `axis` is `cos_theta`, at a random azimuth.
vec3 sample_azimuth(vec3 axis, float cos_theta) {
    float phi = 2.0 * PI * paired_random(), sin_theta = sqrt(max(1.0 - cos_theta * cos_theta, 0.0));
    return orthonormal_basis(axis) * vec3(sin_theta * vec2(cos(phi), sin(phi)), cos_theta);
}
