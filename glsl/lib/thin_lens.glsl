#include "lib/camera.glsl"
#include "lib/sampling.glsl"

uniform float aperture;  // the lens's radius
uniform float focus;     // the depth that is sharp

// Starts the ray anywhere on the lens, aimed at the point where the pinhole's ray is in focus.
Ray through_lens(Ray pinhole) {
    if (aperture == 0.0) return pinhole;
    vec3 sharp = point_on(pinhole, focus / dot(pinhole.direction, camera_forward));
    vec3 start = pinhole.origin + aperture * sqrt(random()) * sample_azimuth(camera_forward, 0.0);
    return Ray(start, normalize(sharp - start));
}
