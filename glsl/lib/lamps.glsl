// Glowing surfaces, as src/views/trace/lamps.rs lists them. A point on one is picked by its brightness.
#include "lib/around.glsl"
#include "lib/surface.glsl"

const int PARALLELOGRAM = 0, TRIANGLE = 1, BALL = 2;

uniform samplerBuffer lamps;
uniform int lamp_count;
uniform float lamp_power;  // brightness times area, summed over them all

vec4 lamp_part(int lamp, int part) { return texelFetch(lamps, 5 * lamp + part); }

// Only the cap of a ball that can be seen is picked from. That, and any stretch, crowds the picks
// by this much. `n` is the point and `viewer` the viewer, in the ball's own space.
float crowding(mat3 world_to_ball, vec3 n, vec3 viewer) {
    float cap = (1.0 - 1.0 / length(viewer)) / 2.0;
    return pow(abs(determinant(world_to_ball)), 1.0 / 3.0) / (length(transpose(world_to_ball) * n) * cap);
}

// How likely a point of a lamp is to be picked, per solid angle as seen from `distance` away.
float lamp_pdf(vec3 emission, float crowded, float distance, float cos_at_lamp) {
    return (emission.r + emission.g + emission.b) / lamp_power * crowded * distance * distance / cos_at_lamp;
}

// The same for the point that a ray has hit.
float lamp_pdf(Ray ray, Hit hit, Surface s) {
    if (LAMPS == 0 || !s.material.is_lamp) return 0.0;
    Ray local = ray_to_object(hit.object, ray);
    bool is_ball = is_among(hit.object, 0, FIRST_QUAD);
    float crowded = is_ball ? crowding(mat3(world_to_object(hit.object)), point_on(local, hit.t), local.origin) : 1.0;
    return lamp_pdf(s.material.emission, crowded, hit.t, -dot(ray.direction, s.flat_N));
}

struct LampPoint {
    vec3 direction;
    float distance;
    vec3 emission;
    float pdf;  // 0 if its front cannot be seen
};

LampPoint pick_lamp_point(vec3 P) {
    // Each lamp holds the share of the power that comes before it; halving finds the one picked.
    float pick = random();
    int lamp = 0;
    for (int bit = LAMP_BITS - 1; bit >= 0; bit--) {
        int later = min(lamp + (1 << bit), lamp_count - 1);
        if (lamp_part(later, 0).w <= pick) lamp = later;
    }
    vec3 corner = lamp_part(lamp, 0).xyz, emission = lamp_part(lamp, 4).rgb;
    mat3 axes = mat3(lamp_part(lamp, 1).xyz, lamp_part(lamp, 2).xyz, lamp_part(lamp, 3).xyz);
    int kind = int(lamp_part(lamp, 1).w);

    // A flat lamp's axes are its two sides and its normal.
    vec2 uv = vec2(random(), random());
    if (kind == TRIANGLE && uv.x + uv.y > 1.0) uv = 1.0 - uv;
    vec3 point = corner + axes * vec3(uv, 0.0), normal = axes[2];
    float crowded = 1.0;
    if (FIRST_QUAD > 0 && kind == BALL) {
        mat3 to_ball = inverse(axes);
        vec3 viewer = to_ball * (P - corner);
        vec3 n = around(normalize(viewer), mix(1.0, 1.0 / length(viewer), uv.x));
        point = corner + axes * n;
        normal = normalize(transpose(to_ball) * n);
        crowded = crowding(to_ball, n, viewer);
    }

    float distance = length(point - P);
    vec3 direction = (point - P) / distance;
    float cos_at_lamp = -dot(direction, normal);
    float pdf = cos_at_lamp > 1e-6 && crowded > 0.0 ? lamp_pdf(emission, crowded, distance, cos_at_lamp) : 0.0;
    return LampPoint(direction, distance, emission, pdf);
}
