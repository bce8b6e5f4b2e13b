// The analytic shapes, each in its own space. The rasteriser cuts the same shapes into triangles.
#include "generated/shape.glsl"
#include "lib/box.glsl"
#include "lib/flat_shapes.glsl"
#include "lib/sphere.glsl"

// The least t > 0 at which the ray is on the shape, or MISS.
float hit_shape(int shape, Ray ray) {
    if (shape == SHAPE_SPHERE) return hit_sphere(ray);
    if (shape == SHAPE_QUAD) return hit_quad(ray);
    if (shape == SHAPE_BOX) return hit_box(ray);
    if (shape == SHAPE_PLANE) return hit_plane(ray);
    return MISS;
}

// An outward normal, of any length, at a point p on the shape.
vec3 shape_normal(int shape, vec3 p) {
    if (shape == SHAPE_SPHERE) return p;
    if (shape == SHAPE_QUAD) return vec3(0.0, 0.0, 1.0);
    if (shape == SHAPE_BOX) return box_normal(p);
    return vec3(0.0, 1.0, 0.0);
}

// Whether p is inside it, which decides the refractive index where glass overlaps.
bool shape_contains(int shape, vec3 p) {
    if (shape == SHAPE_SPHERE) return dot(p, p) < 1.0;
    if (shape == SHAPE_BOX) return all(lessThan(abs(p), vec3(1.0)));
    if (shape == SHAPE_PLANE) return p.y < 0.0;
    return false;
}
