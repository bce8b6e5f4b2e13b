// Put before shaders that are being marked, in place of functions on which drivers differ.

// Drivers' inverse sines and tangents are good to only three or four figures. A step of Newton's
// method makes a formula that uses them as exact as one that does not.
float raywave_atan(float y, float x) {
    float a = atan(y, x), along = x * cos(a) + y * sin(a);
    return along > 0.0 && along < 1e30 ? a + (y * cos(a) - x * sin(a)) / along : a;
}
float raywave_atan(float slope) { return raywave_atan(slope, 1.0); }
float raywave_asin(float x) { return abs(x) <= 1.0 ? raywave_atan(x, sqrt((1.0 - x) * (1.0 + x))) : asin(x); }
float raywave_acos(float x) { return abs(x) <= 1.0 ? raywave_atan(sqrt((1.0 - x) * (1.0 + x)), x) : acos(x); }

// GLSL leaves a power of a negative number undefined. Where it comes out as NaN, a later `max`
// hides it, though on other drivers it shows. Here it is the number that those drivers give.
float raywave_pow(float x, float y) {
    return pow(abs(x), y) * (x < 0.0 && mod(y, 2.0) == 1.0 ? -1.0 : 1.0);
}

#define EXACT_ONE(f) vec2 f(vec2 v) { return vec2(f(v.x), f(v.y)); } vec3 f(vec3 v) { return vec3(f(v.xy), f(v.z)); } vec4 f(vec4 v) { return vec4(f(v.xy), f(v.zw)); }
#define EXACT_TWO(f) vec2 f(vec2 a, vec2 b) { return vec2(f(a.x, b.x), f(a.y, b.y)); } vec3 f(vec3 a, vec3 b) { return vec3(f(a.xy, b.xy), f(a.z, b.z)); } vec4 f(vec4 a, vec4 b) { return vec4(f(a.xy, b.xy), f(a.zw, b.zw)); }
EXACT_ONE(raywave_atan) EXACT_ONE(raywave_asin) EXACT_ONE(raywave_acos) EXACT_TWO(raywave_atan) EXACT_TWO(raywave_pow)
