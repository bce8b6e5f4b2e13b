uniform float target_height;

// Screens count rows from the bottom, and our pictures from the top. They meet here.
vec2 pixel_from_top() {
    return vec2(gl_FragCoord.x, target_height - gl_FragCoord.y);
}
