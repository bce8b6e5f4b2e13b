// The scene's objects, as src/render/layouts.rs lays them out.
#include "engine/data.glsl"
#include "lib/ray.glsl"

vec4 object_texel(int object, int texel);
#include "generated/object.glsl"

// Uniforms are faster to read, but only a few objects fit.
#if OBJECT_UNIFORMS
uniform vec4 objects[OBJECT_UNIFORMS];

vec4 uniform_texel(int object, int texel) {
    // The matrix comes first. Saying that it is diagonal lets the compiler drop the other products.
    bool is_diagonal = texel < 3 && (ROTATED >> object & 1) == 0;
    return objects[OBJECT_TEXELS * object + texel] * (is_diagonal ? vec4(texel == 0, texel == 1, texel == 2, 1.0) : vec4(1.0));
}

// Without a graphics card, choosing among them all is faster than indexing by a variable.
vec4 object_texel(int object, int texel) {
    vec4 chosen = uniform_texel(0, texel);
    for (int i = 1; i < OBJECTS; i++) chosen = object == i ? uniform_texel(i, texel) : chosen;
    return chosen;
}
#else
uniform samplerData objects;
vec4 object_texel(int object, int texel) { return data_at(objects, OBJECT_TEXELS * object + texel); }
#endif

// From the world to the object's own space, where it is a unit shape at the origin.
mat4x3 world_to_object(int object) {
    return transpose(mat3x4(object_row_x(object), object_row_y(object), object_row_z(object)));
}

// The direction is not normalised again, so t means the same in both spaces.
Ray ray_to_object(int object, Ray ray) {
    mat4x3 M = world_to_object(object);
    return Ray(M * vec4(ray.origin, 1.0), mat3(M) * ray.direction);
}
