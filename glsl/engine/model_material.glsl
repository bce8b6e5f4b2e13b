// Lays what a model's file says of a triangle over the object's own material.
#include "engine/image.glsl"
#include "engine/materials.glsl"
#include "engine/mesh.glsl"

uniform samplerData materials;
uniform vec3 shown_parts;  // 1 or 0 for emission, mirror and glass

vec4 material_texel(int material, int texel);
#include "generated/material.glsl"

vec4 material_texel(int material, int texel) { return data_at(materials, MATERIAL_TEXELS * material + texel); }

// The place of a triangle's material in the list, or -1 if the object takes none from its file.
int material_of(int object, int triangle) {
    int first = int(object_first_material(object));
    return MODEL_MATERIALS == 0 || triangle < 0 || first < 0 ? -1 : first + int(triangle_material(triangle));
}

vec3 vertex_color(ivec2 corner, vec3 otherwise) {
    int levels = int(corner_color(corner)) - 1;
    return levels < 0 ? otherwise : srgb_decode(vec3(levels >> 16, (levels >> 8) & 255, levels & 255) / 255.0);
}

Material with_model(Material m, int object, int triangle, vec3 weights) {
    int material = material_of(object, triangle);
    if (material < 0) return m;

    // The object's colour shows only where the file gives none at all.
    vec3 bare = material_has_color(material) == 1.0 ? vec3(1.0) : m.color, us;
    mat3 tints;
    for (int corner = 0; corner < 3; corner++) {
        tints[corner] = vertex_color(ivec2(triangle, corner), bare);
        us[corner] = corner_u(ivec2(triangle, corner));
    }
    vec2 uv = vec2(dot(us, weights), dot(triangle_v(triangle), weights));

    vec4 emission_image = material_emission_image(material);
    m.color = material_color(material) * (tints * weights) * image_color(material_color_image(material), uv);
    m.emission += shown_parts.x * material_emission(material) * image_color(emission_image, uv);
    m.is_area_light = m.is_area_light && emission_image.y == 0.0;
    m.specular *= material_specular(material);
    m.shininess *= material_shininess(material);
    if (material_ior(material) > 0.0) {
        m.mirror = shown_parts.y * material_mirror(material);
        m.glass = shown_parts.z * material_glass(material);
        m.ior = material_ior(material);
    }
    return m;
}
