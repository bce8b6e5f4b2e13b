// Every shader starts with this file. RECORD marks a value for the inspector, and normally compiles
// to nothing. records.txt puts it into the formulas, so that their own text needs none.
//
// To explain a pixel, the same source is built again with RECORDING set, and with a number for each
// name. Every fragment of that draw replays the one chosen pixel, and fragment i keeps the i-th value.
// A vertex is replayed likewise, as a row of points.

#if RECORDING

uniform int first_record;
uniform int records_a_row;

int records_made = 0;
bool records_muted = false;

#if IN_VERTEX_STAGE
uniform int replayed_vertex;
flat out vec4 kept_record;
int wanted_record() { return first_record + gl_VertexID; }
#define VERTEX_ID replayed_vertex
#define PIXEL vec2(0.0)
#else
uniform vec2 replayed_pixel;
vec4 kept_record = vec4(0.0);
int wanted_record() { return first_record + int(gl_FragCoord.y) * records_a_row + int(gl_FragCoord.x); }
#define PIXEL replayed_pixel
#endif

void record(int tag, vec3 value) {
    if (records_muted) return;
    if (IN_VERTEX_STAGE == 1 && records_made == 0) kept_record = vec4(0.0);
    if (records_made++ == wanted_record()) kept_record = vec4(value, tag + 1);
}
void record(int tag, vec2 value) { record(tag, vec3(value, 0.0)); }
void record(int tag, float value) { record(tag, vec3(value)); }
void record(int tag, int value) { record(tag, vec3(value)); }
void record(int tag, bool value) { record(tag, vec3(value)); }
void record(int tag, vec4 value) { record(tag, value.xyz); record(tag, value.w); }
void record(int tag, mat4 value) { for (int i = 0; i < 4; i++) record(tag, value[i]); }

vec4 listed_fragment = vec4(0.0);

#define RECORD(name, value) record(name, value)
#define RECORD_ONLY_IF(condition) records_muted = !(condition)
#define LIST_FRAGMENT(primitive, front, stored, depth) listed_fragment = vec4((front) ? 1.0 : -1.0, primitive, stored, depth)

vec4 OUTPUT(vec4 value) {
    RECORD(pixel, value.rgb);
    // The rasteriser numbers its draws so, to learn which fragments lie on the pixel.
    return first_record < 0 ? listed_fragment * vec4(-first_record, 1.0, 1.0, 1.0) : kept_record;
}

#else

#define RECORD(name, value)
#define RECORD_ONLY_IF(condition)
#define LIST_FRAGMENT(primitive, front, stored, depth)
#define VERTEX_ID gl_VertexID
#define PIXEL gl_FragCoord.xy
#define OUTPUT(value) (value)

#endif
