uniform float canvas_height;

// Screens count rows from the bottom, and our pictures from the top. They meet here.
vec2 canvas_pixel() {
    return vec2(gl_FragCoord.x, canvas_height - gl_FragCoord.y);
}
