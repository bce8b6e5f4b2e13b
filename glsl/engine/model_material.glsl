// Lays what a model's file says of a triangle over the object's own material.
#include "engine/object_texture.glsl"

#if MODEL_MATERIALS
#include "engine/model_maps.glsl"

uniform vec3 shown_parts;  // 1 or 0 for emission, mirror and glass
uniform float shown_normal_maps;

vec3 vertex_color(ivec2 corner, vec3 otherwise) {
    int levels = int(corner_color(corner)) - 1;
    return levels < 0 ? otherwise : srgb_decode(vec3(levels >> 16, (levels >> 8) & 255, levels & 255) / 255.0);
}

// The path tracer's many samples do their own filtering.
vec4 map_at(ModelPoint at, int kind) {
    return read_map(at, kind, vec4(1.0), PATHS == 0, kind == MAP_COLOR);
}

// A mask leaves 0 or 1. A cutoff below 0 stands for blending.
float alpha_at(ModelPoint at, float of_color) {
    float alpha = material_alpha(at.material) * of_color * read_map(at, MAP_ALPHA, vec4(1.0), false).a * vertex_alpha(at);
    float cutoff = material_alpha_cutoff(at.material);
    return ALPHA == 0 ? 1.0 : cutoff < 0.0 ? min(alpha * 1.000001, 1.0) : float(alpha >= cutoff || cutoff == 0.0);
}

// An object that is glass has two sides, whatever its file says.
bool is_culled(int object, int triangle, bool front) {
    int material = material_of(object, triangle);
    return SINGLE_SIDED == 1 && !front && material >= 0 && material_is_single_sided(material) == 1.0 && object_glass(object) == 0.0;
}

// How much of a ray the triangle stops there.
float coverage(int object, int triangle, vec3 weights, bool front) {
    if (is_culled(object, triangle, front)) return 0.0;
    if (ALPHA == 0 || material_of(object, triangle) < 0) return 1.0;
    ModelPoint at = model_point(object, triangle, weights);
    return alpha_at(at, read_map(at, MAP_COLOR, vec4(1.0), false).a);
}

// glTF's material. The object's own `roughness` and `metallic` win, if it has them.
Material with_microfacets(Material m, ModelPoint at) {
    int file = at.material;
    if (!m.is_microfacet) {
        vec4 glossy = map_at(at, MAP_SPECULAR_GLOSSINESS), metallic_roughness = map_at(at, MAP_METALLIC_ROUGHNESS);
        m.roughness = 1.0 - (1.0 - material_roughness(file) * metallic_roughness.g) * glossy.a;
        m.metallic = material_metallic(file) * metallic_roughness.b;
        m.f0 = min(material_f0(file) * map_at(at, MAP_SPECULAR_COLOR).rgb * glossy.rgb, 1.0);
        m.reflectivity = material_reflectivity(file) * map_at(at, MAP_SPECULAR).a;
    }
    m.is_microfacet = true;
    m.diffuse = shown_terms.x;
    m.specular = shown_terms.y;
    m.occlusion = mix(1.0, map_at(at, MAP_OCCLUSION).r, material_occlusion_strength(file));

    // Only what is not metal transmits, so metal is a larger share of the rest.
    if (GLASS == 1 && material_glass(file) > 0.0) {
        m.glass = shown_terms.z * material_glass(file) * map_at(at, MAP_TRANSMISSION).r * (1.0 - m.metallic);
        m.metallic = min(m.metallic / max(1.0 - m.glass, 1e-6), 1.0);
        m.tint = m.color;
        m.thickness = material_thickness(file) * map_at(at, MAP_THICKNESS).g;
    }
    return m;
}

// The file's lengths grow with the object.
float units_in_model(int object) {
    return pow(abs(determinant(mat3(world_to_object(object)))), 1.0 / 3.0);
}

Material with_model(Material m, int object, int triangle, vec3 weights) {
    ModelPoint at = model_point(object, triangle, weights);
    int file = at.material;
    if (file < 0) return m;

    // The object's colour shows only where the file gives none at all.
    vec3 bare = material_has_color(file) == 1.0 ? vec3(1.0) : m.color;
    mat3 tints;
    for (int corner = 0; corner < 3; corner++) tints[corner] = vertex_color(ivec2(triangle, corner), bare);
    vec4 texel = map_at(at, MAP_COLOR);
    m.color = material_color(file) * (tints * weights) * texel.rgb;
    m.alpha = alpha_at(at, texel.a);
    m.emission += shown_parts.x * material_emission(file) * map_at(at, MAP_EMISSION).rgb;
    m.glows_behind = material_glows_behind(file) == 1.0;
    m.is_area_light = m.is_area_light && material_glows_evenly(file) == 1.0;
    vec3 mapped = 2.0 * read_map(at, MAP_NORMAL, vec4(0.5, 0.5, 1.0, 1.0), PATHS == 0).xyz - 1.0;
    m.mapped_normal = vec3(shown_normal_maps * material_normal_scale(file) * mapped.xy, max(mapped.z, 1e-3));

    bool has_finish = material_ior(file) > 0.0;
    bool is_microfacet = MICROFACETS == 1 && material_roughness(file) >= 0.0 && (has_finish || m.glass == 0.0);
    if (has_finish) {
        m.mirror = shown_parts.y * material_mirror(file);
        m.glass = shown_parts.z * material_glass(file);
        m.ior = material_ior(file);
        m.is_thin = THIN_GLASS == 1 && material_is_thin(file) == 1.0;
        m.tint = vec3(1.0);
        m.absorption = material_absorption(file) * units_in_model(object);
    }
    if (is_microfacet) {
        m = with_microfacets(m, at);
        m.thickness /= units_in_model(object);
    } else if (!m.is_microfacet) {
        m.specular *= material_specular(file);
        m.shininess *= material_shininess(file);
    }
    if (material_is_unlit(file) == 1.0) {
        m.emission = shown_parts.x * m.color;
        m.color = vec3(0.0);
        m.specular = 0.0;
    }
    return m;
}

// Turns the normal n, in the object's space, as the normal map says.
vec3 with_normal_map(vec3 n, Material m, int object, int triangle, vec3 weights) {
    if ((MAPS >> MAP_NORMAL & 1) == 0 || m.mapped_normal.xy == vec2(0.0)) return n;
    vec4 tangent = corner_tangents(model_point(object, triangle, weights)) * weights;
    vec3 N = normalize(n), along = tangent.xyz - dot(tangent.xyz, N) * N;
    if (dot(along, along) < 1e-12) return n;
    vec3 T = normalize(along);
    return mat3(T, sign(tangent.w) * cross(N, T), N) * m.mapped_normal;
}
#else
bool is_culled(int object, int triangle, bool front) { return false; }
Material with_model(Material m, int object, int triangle, vec3 weights) { return m; }
vec3 with_normal_map(vec3 n, Material m, int object, int triangle, vec3 weights) { return n; }
#endif
