// Triangles come from a texture, not from vertex attributes, so that a vertex can see the other
// two corners of its triangle. Flat shading and the inspector need that.
#include "lib/table.glsl"

uniform sampler2D mesh;

// Both are in the object's space. Vertices 3k, 3k + 1 and 3k + 2 make triangle k.
vec3 mesh_position(int vertex) { return table_entry(mesh, 2 * vertex).xyz; }
vec3 mesh_normal(int vertex) { return table_entry(mesh, 2 * vertex + 1).xyz; }
