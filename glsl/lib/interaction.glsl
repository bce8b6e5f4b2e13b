// The scene's keys of the same names, at one point.
struct Material {
    vec3 color;
    vec3 emission;
    float ambient, diffuse, specular, shininess;
    float mirror, glass, ior;
    bool is_area_light;  // whether the path tracer samples its emission directly
};

const Material PLAIN_BLACK = Material(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, false);

// The place where a ray meets a surface.
struct Surface {
    vec3 P;
    vec3 N;              // the shading normal, turned to face the ray
    vec3 geometric_N;    // the triangle's own normal, where a mesh interpolates N
    bool front;          // whether the ray came from outside
    vec3 offset;         // P + offset is safely on the ray's side, and P - offset on the other
    vec3 shadow_origin;  // where shadow rays start
    Material material;
};

// The refractive index that the ray leaves, over the one that it enters.
float relative_index(Surface s) {
    return s.front ? 1.0 / s.material.ior : s.material.ior;
}
