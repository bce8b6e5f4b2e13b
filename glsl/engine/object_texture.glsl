// An object's own `texture`.
#include "engine/materials.glsl"
#include "engine/mesh.glsl"

#if TEXTURES
#include "generated/shape.glsl"
#include "lib/mipmapping.glsl"
#include "lib/texture_coordinates.glsl"

uniform samplerData object_textures;

vec4 placed_image_texel(int entry, int texel);
#include "generated/placed_image.glsl"

vec4 placed_image_texel(int entry, int texel) { return data_at(object_textures, PLACED_IMAGE_TEXELS * entry + texel); }

// The point p has the outward normal n, and on a mesh those weights in its triangle.
Material with_texture(Material m, int object, vec3 p, vec3 n, int triangle, vec3 weights) {
    int entry = int(object_texture(object));
    if (entry < 0) return m;
    int shape = int(placed_image_shape(entry));
    TexturePoint at = on_face(p, n);
    if (shape == SHAPE_SPHERE) at = on_sphere(p);
    if (TEXTURED_MESHES == 1 && shape != SHAPE_SPHERE && triangle >= 0) {
        // A model with no coordinates of its own gets those of a box.
        mat3x2 uvs = mesh_uvs(triangle);
        if (uvs[0] != uvs[1] || uvs[0] != uvs[2]) at = on_triangle(mesh_positions(triangle), uvs, weights);
    }

    vec2 scale = placed_image_scale(entry), uv = scale * at.uv + placed_image_offset(entry);
    Image image = Image(
        int(placed_image_start(entry)) * IMAGE_STEP, ivec2(placed_image_size(entry)), ivec2(placed_image_wrap(entry)),
        float(FOOTPRINTS) * placed_image_last_level(entry), placed_image_is_nearest(entry) == 1.0, true, true);
    mat2 in_image = mat2(scale.x, 0.0, 0.0, scale.y) * (at.gradient * footprint);
    m.color *= filtered(image, uv, in_image, FOOTPRINTS == 1 ? placed_image_most_taps(entry) : 1.0).rgb;
    return m;
}
#else
Material with_texture(Material m, int object, vec3 p, vec3 n, int triangle, vec3 weights) { return m; }
#endif
