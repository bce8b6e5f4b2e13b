// What differs between a perspective camera and an orthographic one.
#include "lib/camera.glsl"

const bool is_orthographic = ORTHOGRAPHIC == 1;

uniform float target_depth;
uniform vec2 clip_range;  // the depths that the camera's rays start and end at

#if SPACES
uniform vec4 onlooker;  // where it would stand, if the world were not bent into another space
vec4 homogeneous_eye() { return onlooker; }
#else
vec4 homogeneous_eye() { return is_orthographic ? vec4(-camera_forward, 0.0) : vec4(EYE, 1.0); }
#endif

float depth_of(vec3 P) {
    return dot(P, camera_forward);
}

float pixel_size_at(float depth) {
    return (is_orthographic ? target_depth : depth) / focal_length;
}

// The way along its ray from the camera to P.
vec3 sight_of(vec3 P) {
    return is_orthographic ? depth_of(P) * camera_forward : P;
}

// Negative behind the eye's plane.
float distance_seen(vec3 P) {
    return is_orthographic ? depth_of(P) : length(P);
}

Ray pixel_ray(vec2 pixel) {
    if (!is_orthographic) return camera_ray(pixel);
    vec2 on_plane = (pixel + sample_offset - picture_centre) * pixel_size_at(0.0);
    return Ray(on_plane.x * camera_right - on_plane.y * camera_up, camera_forward);
}

// The reverse.
vec2 pixel_of(vec3 P) {
    return picture_centre - sample_offset + vec2(dot(P, camera_right), -dot(P, camera_up)) / pixel_size_at(depth_of(P));
}

Ray from_near_plane(Ray ray) {
    if (CLIPS == 0) return ray;
    return Ray(point_on(ray, clip_range.x / depth_of(ray.direction)), ray.direction);
}

bool is_past_far_plane(vec3 P) {
    return CLIPS == 1 && depth_of(P) > clip_range.y;
}
