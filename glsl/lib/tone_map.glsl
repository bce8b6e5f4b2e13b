#include "generated/tone_map.glsl"

// Fits light of any strength into 0..1. Without a curve, all above 1 is simply white.
vec3 tone_map(vec3 x) {
    if (TONE_MAP == REINHARD) return x / (1.0 + x);
    // Narkowicz's fit to the ACES curve: a toe that deepens shadows, and a long shoulder.
    if (TONE_MAP == FILMIC) return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    return x;
}
