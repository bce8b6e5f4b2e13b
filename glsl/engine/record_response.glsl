#include "lib/lighting.glsl"

// Tells the inspector what one unit of each sum adds to the surface's colour. It can then share the
// colour out among the lights, however `surface_color` has been edited.
void record_response(Material m, Lighting sums) {
#if RECORDING
    RECORD_ONLY_IF(false);
    sums.diffuse = sums.specular = vec3(0.0);
    vec3 unlit = surface_color(m, sums, false);
    sums.diffuse = vec3(1.0);
    vec3 with_diffuse = surface_color(m, sums, false);
    sums.specular = vec3(1.0);
    vec3 with_both = surface_color(m, sums, false);
    RECORD_ONLY_IF(true);
    RECORD(diffuse_response, with_diffuse - unlit);
    RECORD(specular_response, with_both - with_diffuse);
#endif
}
