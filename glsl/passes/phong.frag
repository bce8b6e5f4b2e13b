#version 330 core
// The rasteriser's last stage: colours one pixel of a triangle.
#include "engine/fragment_stage.glsl"
#include "engine/local_shading.glsl"
#include "lib/to_eye.glsl"

in vec3 position;
in vec3 normal;
in vec3 diffuse_light;
in vec3 specular_light;

void main() {
    Material m = fragment_material(position);
    vec3 N = fragment_normal(normalize(normal), m);  // interpolation shortens it
    vec3 V = to_eye(position);
    bool front = front_facing == 1;  // from the vertex stage

    // Gouraud shading interpolates the vertices' light. Per-pixel (Phong) shading lights the interpolated normal.
    Lighting light = with_shadows(Lighting(diffuse_light, specular_light), position, N);
    if (SHADING == SHADING_PIXEL) light = light_on(m, position, N, V, front);

    write_fragment(shade(m, light, position, N, V, front), position, N, m);
}
