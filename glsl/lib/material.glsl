#include "lib/checker.glsl"
#include "lib/objects.glsl"

struct Material {
    vec3 color;
    vec3 emission;
    float ambient, diffuse, specular, shininess;
    float mirror, glass, ior;
    bool is_lamp;  // whether the path tracer aims at its glow
};

// The material at a point p with outward normal n, both in the object's space.
// Each word in capitals is 0 if no object of the scene has that, and the compiler then drops its sums.
Material material_at(int object, vec3 p, vec3 n) {
    vec4 pattern = object_part(object, 3), plain = object_part(object, 4), odd = object_part(object, 5);
    vec4 glow = object_part(object, 6), finish = object_part(object, 7);
    Material m;
    m.color = mix(plain.rgb, odd.rgb, CHECKERS * checker(p, n, pattern.y, pattern.z));
    m.emission = GLOWS * glow.rgb;
    m.ambient = plain.w;
    m.diffuse = odd.w;
    m.specular = SHINY * glow.w;
    m.shininess = finish.x;
    m.mirror = MIRRORS * finish.y;
    m.glass = GLASS * finish.z;
    m.ior = pattern.w;
    m.is_lamp = object_part(object, 8).z == 1.0;
    return m;
}
