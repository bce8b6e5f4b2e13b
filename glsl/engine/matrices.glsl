// From the world to the camera's space, where it looks along -Z. Shaders see the world with the eye
// at zero (lib/camera.glsl), so this only turns.
uniform mat4 view;

// From the camera's space to clip space, with perspective and no far plane.
uniform mat4 projection;
