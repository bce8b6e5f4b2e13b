#include "lib/vertex.glsl"

// A vertex shader cannot keep records, so the inspector runs its functions again from here.
void record_corners(int triangle, vec3 weights, Material m) {
#if RECORDING
    for (int corner = 0; corner < 3; corner++) {
        Vertex v = world_vertex(triangle, corner);
        RECORD(corner, v.P);
        RECORD(corner_weight, weights[corner]);
        if (SHADING != PER_PIXEL) {
            vec3 color = surface_color(m, light_vertex(v, m.shininess), v.front);
            RECORD(corner_color, color);
        }
    }
#endif
}
