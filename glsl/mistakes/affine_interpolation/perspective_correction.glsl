// MISTAKE: the weights on the screen are taken for the weights in space.
vec3 perspective_correct(vec3 screen_weights, vec3 w) {
    return screen_weights;
}
