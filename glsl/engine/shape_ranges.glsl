// The tracer's objects are sorted by shape, so each shape's test runs only on its own range of them.
// Meshes come after the other bounded shapes, and endless planes last.
#include "lib/shapes.glsl"

const ivec2 SHAPE_RANGE[] = ivec2[](SHAPE_RANGES);

bool is_in_range(int object, ivec2 range) {
    return range.x < range.y && (range.x == 0 || object >= range.x) && (range.y == OBJECTS || object < range.y);
}

#define has_shape(object, shape) is_in_range(object, SHAPE_RANGE[shape])

bool is_mesh(int object) {
    return is_in_range(object, ivec2(FIRST_MESH, FIRST_PLANE));
}

// Whether it is a surface with no inside, as a quad is.
bool is_open(int object) {
#define OR_HAS(shape) || has_shape(object, shape)
    return false FOR_EACH_OPEN_SHAPE(OR_HAS);
}

vec3 object_normal_at(int object, vec3 p) {
    vec3 n = shape_normal(SHAPE_PLANE, p);
#define NORMAL_OF(shape) if (has_shape(object, shape)) n = shape_normal(shape, p);
    FOR_EACH_BOUNDED_SHAPE(NORMAL_OF)
    return normalize(n);
}

bool object_contains(int object, vec3 p) {
    bool is_inside = has_shape(object, SHAPE_PLANE) && shape_contains(SHAPE_PLANE, p);
#define CONTAINS(shape) if (has_shape(object, shape)) is_inside = shape_contains(shape, p);
    FOR_EACH_BOUNDED_SHAPE(CONTAINS)
    return is_inside;
}
