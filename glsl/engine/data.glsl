// Long lists, such as triangles, come as textures (src/gpu/data_texture.rs).

#if BUFFER_TEXTURES
#define samplerData samplerBuffer
vec4 data_at(samplerData data, int index) { return texelFetch(data, index); }
#else
#define samplerData sampler2D
vec4 data_at(samplerData data, int index) {
    return texelFetch(data, ivec2(index & ((1 << DATA_WIDTH_BITS) - 1), index >> DATA_WIDTH_BITS), 0);
}
#endif
