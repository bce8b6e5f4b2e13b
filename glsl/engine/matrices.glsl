// The camera's matrices, and the way from clip space onto the framebuffer.
#include "engine/projection.glsl"
#include "lib/look_at.glsl"
#include "lib/orthographic.glsl"
#include "lib/perspective.glsl"

uniform vec2 clip_planes;  // the near and far planes' depths

// Shaders see the world with the eye at zero (lib/camera.glsl), so this only turns.
mat4 view_matrix() {
    return look_at(EYE, EYE + camera_forward, camera_up);
}

mat4 projection_matrix() {
    float top = picture_centre.y * pixel_size_at(1.0), aspect = picture_centre.x / picture_centre.y;
    if (is_orthographic) return orthographic(top, aspect, clip_planes.x, clip_planes.y);
    return perspective(top, aspect, clip_planes.x, clip_planes.y);
}

// Row 0 is the top, so y is flipped. The picture is also shifted, so that each pixel's centre shows this pass's sample.
vec4 flipped_and_shifted(vec4 clip) {
    return vec4(vec2(clip.x, -clip.y) - sample_offset / picture_centre * clip.w, clip.zw);
}
