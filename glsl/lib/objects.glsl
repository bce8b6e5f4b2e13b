// The scene's objects, as src/views/world.rs packs them: nine vec4s each.
#include "lib/ray.glsl"
#include "lib/table.glsl"

const int SPHERE = 0, QUAD = 1, BOX = 2;  // then the models, then the planes

// Uniforms are faster to read, but only a few objects fit.
#if OBJECTS <= 16
uniform vec4 objects[9 * OBJECTS + 1];
vec4 object_part(int object, int part) { return objects[9 * object + part]; }
#else
uniform sampler2D objects;
vec4 object_part(int object, int part) { return table_entry(objects, 9 * object + part); }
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

int shape_of(int object) { return int(object_part(object, 3).x); }

// Its place in the scene's list. Here objects are sorted by shape.
int scene_index_of(int object) { return int(object_part(object, 7).w); }
