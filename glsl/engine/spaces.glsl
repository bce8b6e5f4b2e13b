// The outside view of a space of the pipeline (src/scene/spaces.rs). The scene is lit in the world, and only
// its vertices are moved.
#include "engine/matrices.glsl"
#include "engine/projection.glsl"

#if SPACES
uniform mat4 to_shown;
uniform mat4 to_scene_clip;
uniform vec4 scene_eye;
uniform vec4 shown_ball;      // the centre and radius of what the frustum fills
uniform float clipped_share;  // how much shows of what is clipped
uniform vec3 backdrop;

vec4 eye_of_scene() { return scene_eye; }

vec3 shown_place(vec3 P) {
    vec4 shown = to_shown * vec4(P, 1.0);
    return shown.xyz / shown.w;
}

// What is clipped is dull, and fades into the backdrop away from the frustum. Alpha is 0 where nothing is left of it.
vec4 with_clipping(vec3 color, vec3 P) {
    vec4 clip = to_scene_clip * vec4(P, 1.0);
    if (all(lessThanEqual(abs(clip.xyz), vec3(clip.w)))) return vec4(color, 1.0);
    float left = clipped_share * (1.0 - smoothstep(0.9, 1.35, distance(shown_place(P), shown_ball.xyz) / shown_ball.w));
    float grey = dot(color, vec3(1.0 / 3.0));
    return vec4(mix(backdrop, backdrop + 0.16 * grey / (0.5 + grey), left), left * (to_shown * vec4(P, 1.0)).w);
}
#else
vec4 eye_of_scene() { return homogeneous_eye(); }
vec3 shown_place(vec3 P) { return P; }
#endif
