uniform sampler2D film;
uniform vec2 film_corner;
uniform vec2 film_extent;

// Whether the picture shows something nearer than P at this pixel. A film's alpha is 1 / distance.
// The slack keeps a line that ends on a surface from sinking into it.
bool is_hidden(vec3 P, vec2 pixel) {
    return texture(film, (pixel - film_corner) / film_extent).a * length(P) > 1.01;
}
