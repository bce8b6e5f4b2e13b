#version 330 core
// Shrinks the water along one axis for a draft. A Gaussian filter first takes out the waves that are
// shorter than two of the new texels, which would otherwise alias as longer ones.
uniform sampler2D source;  // from passes/wave_unpack.frag
uniform vec2 along;        // (1, 0) or (0, 1)
uniform vec2 target_size;
uniform float ratio;       // old texels to a new one

out vec4 result;

void main() {
    vec2 centre = gl_FragCoord.xy / target_size, texel = along / vec2(textureSize(source, 0));
    float deviation = 0.8 * ratio, total = 0.0;
    int radius = int(ceil(2.7 * deviation));
    vec4 sum = vec4(0.0);
    for (int i = -radius; i <= radius; i++) {
        float weight = exp(-0.5 * float(i * i) / (deviation * deviation));
        sum += weight * texture(source, centre + float(i) * texel);
        total += weight;
    }
    // The slope is the rise over one texel, which is now wider.
    result = sum / total * vec4(1.0, mix(vec2(1.0), vec2(ratio), along), 1.0);
}
