// MISTAKE: nothing checks which side the light is on.
bool faces(vec3 N, vec3 L) {
    return true;
}
