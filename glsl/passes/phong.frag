#version 330 core
// The rasteriser's last stage: colours one pixel of a triangle.
#include "engine/fragment_stage.glsl"
#include "lib/lighting.glsl"
#include "lib/to_eye.glsl"

in vec3 position;
in vec3 normal;
in vec3 diffuse_light;
in vec3 specular_light;

void main() {
    Material m = fragment_material();
    vec3 N = normalize(normal);  // interpolation shortens it

    // Gouraud shading interpolates the vertices' light. Per-pixel (Phong) shading lights the interpolated normal.
    Lighting light = Lighting(diffuse_light, specular_light);
    if (SHADING == SHADING_PIXEL) light = lighting(position, N, to_eye(position), m.shininess);

    bool front = front_facing == 1;  // from the vertex stage
    write_fragment(surface_color(m, light, front), position, N, m);
}
