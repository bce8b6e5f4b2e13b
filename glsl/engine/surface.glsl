// From a hit to the surface there: its normals, its offset and its material.
#include "engine/medium.glsl"
#include "lib/ray_offset.glsl"
#include "lib/world_normal.glsl"

// Near an outline, an interpolated normal would mirror the ray into its own triangle, where the light is
// lost. This is the nearest normal that mirrors it just above.
vec3 reflecting_normal(vec3 N, vec3 geometric_N, vec3 D) {
    vec3 R = reflect(D, N);
    float shortfall = min(-0.5 * dot(D, geometric_N), 0.1) - dot(R, geometric_N);
    return shortfall > 0.0 ? normalize(normalize(R + shortfall * geometric_N) - D) : N;
}

// Interpolated normals let in rays that a true curve would not, and then mirror them round the inside for
// good. So where total reflection may be due to the interpolation, the triangle's own normal decides.
vec3 refracting_normal(Surface s, vec3 D) {
    float eta = relative_index(s), critical_cos2 = 1.0 - 1.0 / (eta * eta);
    float blended = dot(D, s.N), tilted = dot(D, normalize(mix(s.N, s.geometric_N, 4.0)));
    return blended * blended <= critical_cos2 && tilted < -sqrt(max(critical_cos2, 0.0)) ? s.geometric_N : s.N;
}

// Makes the material's `ior` relative to the medium on the face's other side.
Surface between_media(Surface s, Hit hit, vec3 D) {
    Material m = s.material;
    // A ray that goes on must also pass the faces that touch this one.
    vec3 across = s.geometric_N * max(dot(s.offset, s.geometric_N), touching_distance(hit.object, s.P));
    if (OVERLAPS == 1 || m.ior == 1.0) s.offset = across;
    if (OVERLAPS == 0) return s;

    Boundary b = boundary_at(hit, s.P, across, D, s.front, m.ior);
    if (b.owner >= 0 && b.owner != hit.object && !is_mesh(b.owner)) {
        vec3 p = world_to_object(b.owner) * vec4(s.P, 1.0);
        m = material_at(b.owner, p, object_normal_at(b.owner, p));
    }
    if (b.owner < 0) {
        m = PLAIN_BLACK;
        m.color = s.material.color;
        m.glass = 1.0;
        m.alpha = s.material.alpha;
    }
    m.ior = b.before == b.beyond ? 1.0 : s.front ? b.beyond / b.before : b.before / b.beyond;
    // Glass within glass of the same index reflects nothing, and so has no highlight.
    if (m.ior == 1.0 && b.before > 1.0) m.specular = 0.0;
    s.material = m;
    return s;
}

// Of the latest surface, for the cones of the rays that leave it.
float surface_curvature = 0.0;

// The ray's cone is so wide at the hit, unless it comes straight from the camera.
Surface surface_at(Ray ray, Hit hit, float width, bool is_from_camera) {
    mat4x3 M = world_to_object(hit.object);
    Ray local = ray_to_object(hit.object, ray);
    vec3 p = point_on(local, hit.t);
    bool on_model = FIRST_PLANE > FIRST_MESH && hit.triangle >= 0;
    vec3 n = on_model ? face_normal(mesh_positions(hit.triangle)) : object_normal_at(hit.object, p);

    Surface s;
    s.P = point_on(ray, hit.t);
    s.front = dot(n, local.direction) < 0.0;
    float side = s.front ? 1.0 : -1.0;
    s.N = s.geometric_N = world_normal(mat3(M), side * n);
    // A triangle's hit is worked out from more numbers than a shape's, so it is rounded more.
    s.offset = s.N * ray_offset(ray, s.P, M, n) * (on_model ? 4.0 : 1.0);
    s.shadow_origin = s.P + s.offset;
#if FOOTPRINTS
    set_footprint(hit.object, is_from_camera ? steps_from_camera(s.P) : steps_of_cone(width, ray.direction, s.N), ray.direction, n);
    float bend = on_model ? mesh_curvature(mesh_positions(hit.triangle), mesh_normals(hit.triangle)) : float(has_shape(hit.object, SHAPE_SPHERE));
    surface_curvature = side * bend * length(mat3(M) * s.N);
#endif
    s.material = material_at(hit.object, p, n);
    if (on_model) {
        mat3 normals = mesh_normals(hit.triangle);
        Material m = s.material = with_model(s.material, hit.object, hit.triangle, hit.weights);
        s.N = world_normal(mat3(M), side * with_normal_map(normals * hit.weights, m, hit.object, hit.triangle, hit.weights));
        // At an outline an interpolated normal can face away from the ray; it is turned just far enough back.
        s.N = normalize(s.N - max(dot(s.N, ray.direction) + 0.001, 0.0) * ray.direction);
        s.shadow_origin += inverse(mat3(M)) * terminator_offset(mesh_positions(hit.triangle), side * normals, hit.weights);
        s.material.is_area_light = m.is_area_light && s.front;
        bool is_smooth = m.mirror + m.glass > 0.0 || has_microfacets(m) && m.roughness < 0.3;
        if (is_smooth) s.N = reflecting_normal(s.N, s.geometric_N, ray.direction);
        RECORD(triangle, hit.triangle - int(object_first_triangle(hit.object)));
    }
    s.material = with_texture(s.material, hit.object, p, n, hit.triangle, hit.weights);
    if (GLASS_OBJECTS != 0 && s.material.glass > 0.0 && !s.material.is_thin) {
        s = between_media(s, hit, ray.direction);
        if (on_model) s.N = refracting_normal(s, ray.direction);
    }
    // A float cannot hold the density of a narrower lobe.
    if (PATHS == 1 && s.material.roughness < 0.03) s.material.roughness = 0.0;
    RECORD(object, object_scene_index(hit.object));
    RECORD(normal, s.N);
    return s;
}
