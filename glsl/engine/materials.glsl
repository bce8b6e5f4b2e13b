#include "engine/footprint.glsl"
#include "lib/checker.glsl"
#include "lib/filtered_checker.glsl"
#include "lib/interaction.glsl"

uniform vec3 shown_terms;  // 1 or 0 for the diffuse and specular terms and the glass of microfacet surfaces

// The material at a point p with outward normal n, both in the object's space.
// Each word in capitals is 0 if no object of the scene has that, and the compiler then drops its sums.
Material material_at(int object, vec3 p, vec3 n) {
    float square = object_checker_size(object), fade = float(FADES) * object_checker_fade(object);
    float odd = checker(p, n, square, fade);
#if FILTERED_CHECKERS
    if (object_filters_checker(object) == 1.0) odd = filtered_checker(p, n, square, fade, max(abs(footprint[0]), abs(footprint[1])));
#endif
    Material m = PLAIN_BLACK;
    m.color = mix(object_color(object), object_checker_color(object), float(CHECKERS) * odd);
    m.emission = float(EMISSION) * object_emission(object);
    m.ambient = object_ambient(object);
    m.diffuse = object_diffuse(object);
    m.specular = float(SHINY) * object_specular(object);
    m.shininess = object_shininess(object);
    m.mirror = float(MIRRORS) * object_mirror(object);
    m.glass = float(GLASS) * object_glass(object);
    m.ior = object_ior(object);
    m.is_area_light = object_is_area_light(object) == 1.0;
#if THIN_GLASS
    m.is_thin = object_is_thin(object) == 1.0;
    m.tint = m.is_thin ? object_attenuation(object) : m.tint;
#endif
#if ABSORPTION
    m.absorption = m.is_thin ? m.absorption : object_attenuation(object);
#endif
#if MICROFACETS
    m.is_microfacet = object_roughness(object) >= 0.0;
    if (m.is_microfacet) {
        m.roughness = object_roughness(object);
        m.metallic = object_metallic(object);
        m.diffuse = shown_terms.x;
        m.specular = shown_terms.y;
    }
#endif
    return m;
}
