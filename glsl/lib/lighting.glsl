// The lighting equation, which the rasteriser and the ray tracer share:
//
//   pixel = emission + matte * color * (ambient + sum(light * diffuse * N.L))
//                    + sum(light * specular * highlight)
#include "lib/faces.glsl"
#include "lib/highlight.glsl"
#include "lib/material.glsl"
#include "lib/to_light.glsl"

// The two sums over the lights, before the material's strengths and colour.
struct Lighting {
    vec3 diffuse;
    vec3 specular;
};

// Each pass says what stands between a point and a light.
bool in_shadow(int light, vec3 P);

// P is the point, N its normal and V the way to the viewer.
Lighting lighting(vec3 P, vec3 N, vec3 V, float shininess) {
    RECORD(lit_at, P);
    RECORD(N, N);
    RECORD(V, V);
    Lighting sum = Lighting(vec3(0.0), vec3(0.0));
    for (int i = 0; i < LIGHTS; i++) {
        vec3 L = to_light(i, P);
        vec3 light = light_color(i, P);
        RECORD(light, i);
        RECORD(light_color, light);
        RECORD(L, L);
        float lambert = cosine(N, L);
        float shine = highlight(N, L, V, shininess);
        bool lit = faces(N, L);
        if (lit) lit = !in_shadow(i, P);
        if (lit) {
            sum.diffuse += light * lambert;
            sum.specular += light * shine;
        }
        RECORD(lambert, lambert);
        RECORD(shine, shine);
        RECORD(lit, lit);
    }
    return sum;
}

// Only the front face of a surface glows.
vec3 surface_color(Material m, Lighting light, bool front) {
    float matte = max(1.0 - m.mirror - m.glass, 0.0);
    vec3 emission = front ? m.emission : vec3(0.0);
    vec3 ambient = matte * m.color * m.ambient;
    vec3 diffuse = matte * m.color * m.diffuse * light.diffuse;
    vec3 specular = m.specular * light.specular;
    RECORD(color, m.color);
    RECORD(matte, matte);
    RECORD(strengths, vec3(m.ambient, m.diffuse, m.specular));
    RECORD(shininess, m.shininess);
    RECORD(emission, emission);
    RECORD(ambient, ambient);
    RECORD(diffuse, diffuse);
    RECORD(specular, specular);
    return emission + ambient + diffuse + specular;
}
