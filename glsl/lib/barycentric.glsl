// Twice the signed area of the triangle a, b, p. It is 0 on the line through a and b, and has one sign on each side.
float edge_function(vec2 a, vec2 b, vec2 p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// The weights that blend a, b and c into p. Each is the share of the area that lies opposite its vertex.
vec3 barycentric_weights(vec2 a, vec2 b, vec2 c, vec2 p) {
    return vec3(edge_function(b, c, p), edge_function(c, a, p), edge_function(a, b, p)) / edge_function(a, b, c);
}
