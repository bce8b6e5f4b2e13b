// Which faces are glass, and which of them touch.
#include "lib/model_material.glsl"

// Known when the shader is compiled, so that other objects pay nothing for glass.
bool may_be_glass(int object) {
    return OBJECTS > 16 ? GLASS_OBJECTS != 0 : (GLASS_OBJECTS >> object & 1) == 1;
}

// The refractive index of an object, or of one of a model's triangles; 0 if it is not glass.
float glass_index(int object, int triangle) {
    float ior = object_part(object, 7).z > 0.0 ? object_part(object, 3).w : 0.0;
    int first_material = int(object_part(object, 8).y);
    if (MODEL_MATERIALS == 0 || triangle < 0 || first_material < 0) return ior;
    vec4 finish = texelFetch(materials, 5 * (first_material + int(mesh_part(triangle, 6).w)) + 2);
    return finish.z == 0.0 ? ior : shown_parts.z * finish.y > 0.0 ? finish.z : 0.0;
}

// Faces this near to each other at P have no air between them: a share of the object's size, and
// what rounding may have moved P by.
float touching_distance(int object, vec3 P) {
    return object_part(object, 3).x + 4e-6 * length(P);
}
