// A light behind the surface gives it neither diffuse light nor a highlight.
bool faces(vec3 N, vec3 L) {
    return dot(N, L) > 0.0;
}
