#include "lib/first_root.glsl"

// The unit sphere: solves |o + t d|^2 = 1, which is a t^2 + b t + c = 0.
float hit_sphere(Ray ray) {
    vec3 o = ray.origin, d = ray.direction;
    float a = dot(d, d);
    float b = 2.0 * dot(o, d);
    float c = dot(o, o) - 1.0;
    // This equals b^2 - 4ac, without subtracting two huge numbers when the sphere is far away.
    vec3 closest = o - b / (2.0 * a) * d;
    float discriminant = 4.0 * a * (1.0 - dot(closest, closest));
    if (discriminant < 0.0) return MISS;

    float t_near = (-b - sqrt(discriminant)) / (2.0 * a);
    float t_far = (-b + sqrt(discriminant)) / (2.0 * a);
    return first_root(t_near, t_far);
}
