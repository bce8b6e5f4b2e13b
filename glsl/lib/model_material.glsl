// Lays what a model's file says of a triangle over the object's own material.
#include "lib/image.glsl"
#include "lib/material.glsl"
#include "lib/mesh.glsl"

uniform samplerBuffer materials;  // as src/views/catalog.rs packs them
uniform vec3 shown_parts;     // 1 or 0 for emission, mirror and glass

vec3 corner_color(float stored, vec3 otherwise) {
    int levels = int(stored) - 1;
    return levels < 0 ? otherwise : srgb_decode(vec3(levels >> 16, (levels >> 8) & 255, levels & 255) / 255.0);
}

Material with_model(Material m, int object, int triangle, vec3 weights) {
    int first_material = int(object_part(object, 8).y);
    if (MODEL_MATERIALS == 0 || first_material < 0) return m;
    vec4 rest = mesh_part(triangle, 6);
    int entry = 5 * (first_material + int(rest.w));
    vec4 color = texelFetch(materials, entry), glow = texelFetch(materials, entry + 1);
    vec4 finish = texelFetch(materials, entry + 2);
    vec4 color_image = texelFetch(materials, entry + 3), glow_image = texelFetch(materials, entry + 4);
    vec3 us = vec3(mesh_part(triangle, 0).w, mesh_part(triangle, 2).w, mesh_part(triangle, 4).w);
    vec2 uv = vec2(dot(us, weights), dot(rest.xyz, weights));

    // The object's colour shows only where the file gives none at all.
    vec3 bare = color.w == 1.0 ? vec3(1.0) : m.color;
    mat3 tints;
    for (int corner = 0; corner < 3; corner++) tints[corner] = corner_color(mesh_part(triangle, 2 * corner + 1).w, bare);
    m.color = color.rgb * (tints * weights) * image_color(color_image, uv);
    m.emission += shown_parts.x * glow.rgb * image_color(glow_image, uv);
    m.is_lamp = m.is_lamp && glow_image.y == 0.0;
    m.specular *= glow.w;
    m.shininess *= finish.w;
    if (finish.z > 0.0) {
        m.mirror = shown_parts.y * finish.x;
        m.glass = shown_parts.z * finish.y;
        m.ior = finish.z;
    }
    return m;
}
