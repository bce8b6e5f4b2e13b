// The points origin + t * direction, for t > 0.
struct Ray {
    vec3 origin;
    vec3 direction;
};

// The t of a ray that hits nothing.
const float MISS = 1e30;

vec3 point_on(Ray ray, float t) {
    return ray.origin + t * ray.direction;
}
