// The scene's objects, as src/views/world.rs packs them: nine vec4s each.
#include "lib/ray.glsl"

// Uniforms are faster to read, but only a few objects fit.
#if OBJECTS <= 16
uniform vec4 objects[9 * OBJECTS + 9];

vec4 part_of(int object, int part) {
    // Saying that an upright object's matrix is diagonal lets the compiler drop the other products.
    bool is_diagonal = part < 3 && (TURNED >> object & 1) == 0;
    return objects[9 * object + part] * (is_diagonal ? vec4(part == 0, part == 1, part == 2, 1.0) : vec4(1.0));
}

// Without a graphics card, choosing among them all is faster than indexing by a variable.
vec4 object_part(int object, int part) {
    vec4 chosen = part_of(0, part);
    for (int i = 1; i < OBJECTS; i++) chosen = object == i ? part_of(i, part) : chosen;
    return chosen;
}
#else
uniform samplerBuffer objects;
vec4 object_part(int object, int part) { return texelFetch(objects, 9 * object + part); }
#endif

// From the world to the object's own space, where it is a unit shape at the origin.
mat4x3 world_to_object(int object) {
    return transpose(mat3x4(object_part(object, 0), object_part(object, 1), object_part(object, 2)));
}

// The direction is not normalised again, so t means the same in both spaces.
Ray ray_to_object(int object, Ray ray) {
    mat4x3 M = world_to_object(object);
    return Ray(M * vec4(ray.origin, 1.0), mat3(M) * ray.direction);
}

// Its place in the scene's list. Here objects are sorted by shape.
int scene_index_of(int object) { return int(object_part(object, 7).w); }
