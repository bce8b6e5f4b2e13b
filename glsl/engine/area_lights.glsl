// The emitting surfaces, as src/render/trace/area_lights.rs lists them. A point on one is sampled in
// proportion to its radiance.
#include "engine/features.glsl"
#include "engine/segment.glsl"
#include "generated/light_shape.glsl"
#include "lib/random_pair.glsl"
#include "lib/sampling.glsl"

uniform samplerData area_lights;
uniform float total_power;  // radiance times area, summed over them all

vec4 area_light_texel(int light, int texel);
#include "generated/area_light.glsl"

vec4 area_light_texel(int light, int texel) { return data_at(area_lights, AREA_LIGHT_TEXELS * light + texel); }

// Only the visible cap of an ellipsoid is sampled. That, and its stretch, raise the density of the
// samples by this factor. `n` is the point and `viewer` the viewer, in the space where it is a unit sphere.
float cap_density(mat3 world_to_sphere, vec3 n, vec3 viewer) {
    float cap = (1.0 - 1.0 / length(viewer)) / 2.0;
    return pow(abs(determinant(world_to_sphere)), 1.0 / 3.0) / (length(transpose(world_to_sphere) * n) * cap);
}

// From a density over area to one over solid angle.
float solid_angle_pdf(vec3 Le, float density, float distance, float cos_at_light) {
    return (Le.r + Le.g + Le.b) / total_power * density * distance * distance / cos_at_light;
}

// The density with which `sample_area_light` would have found the point that `ray` has just hit.
float area_light_pdf(Ray ray, Hit hit, Surface s) {
    if (!scene_has_area_lights || !s.material.is_area_light) return 0.0;
    Ray local = ray_to_object(hit.object, ray);
    float on_cap = cap_density(mat3(world_to_object(hit.object)), point_on(local, hit.t), local.origin);
    float density = has_shape(hit.object, SHAPE_SPHERE) ? on_cap : 1.0;
    return solid_angle_pdf(s.material.emission, density, hit.t, -dot(ray.direction, s.geometric_N));
}

struct LightSample {
    vec3 wi;
    float distance;
    vec3 Le;
    float pdf;  // 0 if its front cannot be seen
};

LightSample sample_area_light(vec3 P) {
    // A binary search of the cumulative distribution picks the light.
    float u = random();
    int light = 0;
    for (int bit = AREA_LIGHT_BITS - 1; bit >= 0; bit--) {
        int later = min(light + (1 << bit), area_light_count - 1);
        if (area_light_cdf(later) <= u) light = later;
    }
    vec3 origin = area_light_origin(light), Le = area_light_emission(light);
    mat3 axes = mat3(area_light_axis_x(light), area_light_axis_y(light), area_light_axis_z(light));
    int shape = int(area_light_shape(light));

    // A flat light's axes are its two sides and its normal.
    vec2 uv = random_pair();
    if (shape == TRIANGLE && uv.x + uv.y > 1.0) uv = 1.0 - uv;
    vec3 point = origin + axes * vec3(uv, 0.0), normal = axes[2];
    float density = 1.0;
    if (SHAPE_RANGE[SHAPE_SPHERE].y > 0 && shape == ELLIPSOID) {
        mat3 to_sphere = inverse(axes);
        vec3 viewer = to_sphere * (P - origin);
        vec3 n = sample_azimuth(normalize(viewer), mix(1.0, 1.0 / length(viewer), uv.x));
        point = origin + axes * n;
        normal = normalize(transpose(to_sphere) * n);
        density = cap_density(to_sphere, n, viewer);
    }

    float distance = length(point - P);
    vec3 wi = (point - P) / distance;
    float cos_at_light = -dot(wi, normal);
    float pdf = cos_at_light > 1e-6 && density > 0.0 ? solid_angle_pdf(Le, density, distance, cos_at_light) : 0.0;
    return LightSample(wi, distance, Le, pdf);
}
