// A point of a model's triangle, and what its material's maps hold there.
#include "engine/footprint.glsl"
#include "engine/mesh.glsl"
#include "generated/map.glsl"
#include "lib/mipmapping.glsl"
#include "lib/texture_coordinates.glsl"

uniform samplerData materials;
uniform samplerData attributes;
vec4 material_texel(int material, int texel);
vec4 texturing_texel(ivec2 map, int texel);
vec4 attributes_texel(ivec2 corner, int texel);
#include "generated/attributes.glsl"
#include "generated/material.glsl"
#include "generated/texturing.glsl"

// A material starts with its maps.
vec4 material_texel(int material, int texel) { return data_at(materials, MATERIAL_TEXELS * material + texel); }
vec4 texturing_texel(ivec2 map, int texel) { return material_texel(map.x, TEXTURING_TEXELS * map.y + texel); }
vec4 attributes_texel(ivec2 corner, int texel) { return data_at(attributes, ATTRIBUTES_TEXELS * (3 * corner.x + corner.y) + texel); }

// The place of a triangle's material in the list, or -1 if the object takes none from its file.
int material_of(int object, int triangle) {
    int first = int(object_first_material(object));
    return MODEL_MATERIALS == 0 || triangle < 0 || first < 0 ? -1 : first + int(triangle_material(triangle));
}

struct ModelPoint {
    int material, triangle;
    int attributes;  // the triangle's place in that list, or -1 if its model has none
    vec3 weights;
};

ModelPoint model_point(int object, int triangle, vec3 weights) {
    int material = material_of(object, triangle), first = int(material_first_attributes(max(material, 0)));
    int place = ATTRIBUTES == 0 || first < 0 ? -1 : first + triangle - int(object_first_triangle(object));
    return ModelPoint(material, triangle, place, weights);
}

vec2 corner_uv(ModelPoint at, int corner, int set) {
    vec2 first = vec2(corner_u(ivec2(at.triangle, corner)), triangle_v(at.triangle)[corner]);
    if (UV_SETS == 1 || set == 0) return first;
    vec4 others = attributes_uvs(ivec2(max(at.attributes, 0), corner));
    return set == 1 ? others.xy : others.zw;
}

// What the map holds at that point, or `otherwise` if the material has none.
vec4 read_map(ModelPoint at, int kind, vec4 otherwise, bool is_mipmapped, bool is_studied) {
    ivec2 map = ivec2(at.material, kind);
    if ((MAPS >> kind & 1) == 0 || texturing_size(map).x == 0.0) return otherwise;
    mat3x2 corners;
    for (int corner = 0; corner < 3; corner++) {
        vec3 uv = vec3(corner_uv(at, corner, int(texturing_set(map))), 1.0);
        corners[corner] = vec2(dot(texturing_to_u(map), uv), dot(texturing_to_v(map), uv));
    }
    TexturePoint point = on_triangle(mesh_positions(at.triangle), corners, at.weights);
    vec2 size = texturing_size(map);
    mat2 in_image = is_mipmapped ? point.gradient * footprint : mat2(0.0);
    bool is_shrunk = max(length(in_image[0] * size), length(in_image[1] * size)) > 1.0;

    int flags = int(texturing_flags(map));
    Image image = Image(
        int(texturing_start(map)) * IMAGE_STEP, ivec2(size), ivec2(flags & 3, flags >> 2 & 3),
        is_mipmapped ? texturing_last_level(map) : 0.0, (flags >> (is_shrunk ? 5 : 4) & 1) == 1,
        (COLOR_MAPS >> kind & 1) == 1, is_studied);
    return filtered(image, point.uv, in_image, 1.0);
}

vec4 read_map(ModelPoint at, int kind, vec4 otherwise, bool is_mipmapped) {
    return read_map(at, kind, otherwise, is_mipmapped, false);
}

// The corners' tangents, and the alphas of their colours.
mat3x4 corner_tangents(ModelPoint at) {
    int place = max(at.attributes, 0);
    return mat3x4(attributes_tangent(ivec2(place, 0)), attributes_tangent(ivec2(place, 1)), attributes_tangent(ivec2(place, 2)));
}

float vertex_alpha(ModelPoint at) {
    return at.attributes < 0 ? 1.0 : dot(abs(transpose(corner_tangents(at))[3]) - 1.0, at.weights);
}
