#version 330 core
// For `raywave check`: each pixel calls the function with other arguments, also those that no scene reaches.
#include "lib/camera.glsl"
#include "lib/sphere.glsl"

out vec4 result;

void main() {
    // Origins before, within and past the sphere, with directions of several lengths.
    vec2 place = (PIXEL - picture_centre) / picture_centre.y;
    Ray ray = Ray(vec3(1.7 * place.x, 1.3 * place.y, 0.2), vec3(0.8, 0.1, 0.05) * (0.5 + mod(floor(PIXEL.y / 4.0), 3.0)));
    RECORD(given_origin, ray.origin);
    RECORD(given_direction, ray.direction);
    vec3 returned = vec3(hit_sphere(ray));
    RECORD(returned_number, returned);
    result = OUTPUT(vec4(returned, 0.0));
}
