// From a point's weights on the screen to its weights in space. `w` holds the three vertices' clip w.
// A value over w is linear on the screen, and so is 1 / w.
vec3 perspective_correct(vec3 screen_weights, vec3 w) {
    vec3 over_w = screen_weights / w;
    return over_w / (over_w.x + over_w.y + over_w.z);
}
