// A long list of vec4s, folded into a texture 4096 wide.
vec4 table_entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 4095, index >> 12), 0);
}
