//! An explanation agrees with the picture, and its parts add up.

use cgmath::InnerSpace;
use pollster::FutureExt;
use raywave::core::Vec3;
use raywave::render::explain::{Detail, explain};
use raywave::render::{Fragment, RayKind, RayTree, SceneRenderer};

use crate::support::*;

fn detail(renderer: &SceneRenderer, pixel: [u32; 2]) -> Detail {
    explain(renderer, renderer.scene().render.size, pixel).block_on().unwrap().detail
}

pub fn surface(renderer: &SceneRenderer, pixel: [u32; 2]) -> Fragment {
    let Detail::Phong(surface) = detail(renderer, pixel) else { panic!("not a Phong pixel") };
    *surface
}

pub fn tree(renderer: &SceneRenderer, pixel: [u32; 2]) -> RayTree {
    let Detail::Trace(tree) = detail(renderer, pixel) else { panic!("not a traced pixel") };
    tree
}

pub fn some_pixels(seed: u64, [width, height]: [u32; 2], count: usize) -> Vec<[u32; 2]> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| [rng.u32(..width), rng.u32(..height)]).collect()
}

pub fn sum(parts: impl IntoIterator<Item = [f64; 3]>) -> [f64; 3] {
    parts.into_iter().map(Vec3::from).sum::<Vec3>().into()
}

/// Every other seed is drawn at twice the size, as on a HiDPI screen.
fn size_for(seed: u64) -> ([u32; 2], String) {
    let size = [64, 48].map(|side| side << (seed / 2 % 2));
    (size, format!("render.size={size:?}"))
}

#[test]
fn a_phong_pixel_is_the_sum_of_its_terms() {
    let headless = Headless::new();
    for seed in 0..12 {
        let ((size, sized), shading) =
            (size_for(seed), ["pixel", "gouraud", "flat"][seed as usize % 3]);
        let sets = [
            &sized,
            &format!("phong.shading={shading}"),
            "phong.segments=12",
            "phong.subdivisions=2",
        ];
        let mut renderer = headless.renderer(scene(&random::world(seed, 1.0, 0.0), &sets));
        let array = array_of(&mut renderer);
        for [x, y] in some_pixels(seed, size, 25) {
            let found = surface(&renderer, [x, y]);
            let terms = found.terms;
            assert!(apart(&found.color, &rgb(&array, x, y)) < 1e-3, "seed {seed} at {x},{y}");
            assert!(
                apart(
                    &found.color,
                    &sum([terms.emission, terms.ambient, terms.diffuse, terms.specular])
                ) < 1e-5
            );
            assert_near(
                Vec3::from(found.normal).magnitude(),
                f64::from(found.object.is_some()),
                1e-5,
            );
            assert_eq!(found.is_blended(), shading == "gouraud" && !found.corners.is_empty());
            if found.is_blended() {
                let blend = sum(found
                    .corners
                    .iter()
                    .map(|corner| corner.color.unwrap().map(|part| part * corner.weight)));
                assert!(apart(&found.color, &blend) < 1e-4);
            } else if let Some(shading) = &found.shading {
                let scattered =
                    shading.surface_color.map(|part| part * shading.matte * shading.diffuse);
                let lights = sum(shading.lights.iter().filter(|light| light.lit).map(|light| {
                    [0, 1, 2].map(|part| {
                        light.color[part]
                            * (scattered[part] * light.n_dot_l + shading.specular * light.highlight)
                    })
                }));
                assert!(apart(&lights, &sum([terms.diffuse, terms.specular])) < 1e-4);
            }
        }
    }
}

#[test]
fn a_traced_pixel_is_the_sum_of_rays_that_obey_optics() {
    let (headless, mut refractions, mut trapped) = (Headless::new(), 0, 0);
    for seed in 0..12 {
        let (size, sized) = size_for(seed);
        let mut renderer =
            headless.renderer(scene(&random::world(seed, 1.0, 0.0), &["view=trace", &sized]));
        let array = array_of(&mut renderer);
        for [x, y] in some_pixels(seed, size, 60) {
            let RayTree { color, rays } = tree(&renderer, [x, y]);
            assert!(apart(&color, &rgb(&array, x, y)) < 1e-3, "seed {seed} at {x},{y}");
            assert!(apart(&color, &sum(rays.iter().map(|ray| ray.contribution))) < 1e-4);
            let (eye, way) =
                oracle::camera_ray(renderer.scene(), f64::from(x) + 0.5, f64::from(y) + 0.5);
            assert!(
                rays[0].parent.is_none()
                    && eye == rays[0].origin.into()
                    && (way - Vec3::from(rays[0].direction)).magnitude() < 1e-5
            );
            trapped += rays.iter().filter(|ray| ray.fresnel == Some(1.0)).count();

            for ray in &rays[1..] {
                let parent = &rays[ray.parent.unwrap()];
                let [d, incoming, normal] =
                    [ray.direction, parent.direction, parent.normal.unwrap()].map(Vec3::from);
                let hit = Vec3::from(parent.origin) + incoming * parent.t.unwrap();
                assert!(
                    (hit - Vec3::from(ray.origin)).magnitude() < 1e-3 * (1.0 + hit.magnitude())
                );
                assert!(ray.contribution.iter().all(|&part| part > -1e-5));
                assert_near(d.magnitude(), 1.0, 1e-4);
                assert_eq!(d.dot(normal) < 0.0, ray.kind == RayKind::Refract);
                // The part of the direction along the surface is kept, or scaled by Snell's law.
                let scale = match ray.kind {
                    RayKind::Reflect => 1.0,
                    RayKind::Refract => {
                        1.0 / oracle::index_ratio(renderer.scene(), hit, normal, incoming, 1e-4)
                    }
                    _ => continue,
                };
                assert!((d.cross(normal) - incoming.cross(normal) * scale).magnitude() < 1e-4);
                assert_near(
                    ray.angle_out.unwrap().to_radians().sin(),
                    scale * parent.angle_in.unwrap().to_radians().sin(),
                    1e-4,
                );
                refractions += usize::from(ray.kind == RayKind::Refract);
            }
        }
    }
    assert!(
        refractions > 100 && trapped > 10,
        "{refractions} refractions, {trapped} total reflections"
    );
}

#[test]
fn a_sphere_shows_its_discriminant_and_roots_hit_or_miss() {
    let renderer = Headless::new()
        .renderer(scene("view = 'trace'\nrender.size = [101, 101]\nobjects = [{}]", &[]));
    let sphere = |pixel| tree(&renderer, pixel).rays[0].sphere.clone().unwrap();
    let centre = sphere([50, 50]);
    assert!(
        apart(&centre.abc, &[1.0, -10.0, 24.0]) < 1e-4
            && apart(&centre.roots.unwrap(), &[4.0, 6.0]) < 1e-5
    );
    for x in [60, 74, 75, 90] {
        let found = sphere([x, 50]);
        let [a, b, c] = found.abc;
        assert_near(found.discriminant, b * b - 4.0 * a * c, 1e-3);
        assert_eq!((found.discriminant > 0.0, found.roots.is_some()), (x < 75, x < 75));
    }
}

#[test]
fn a_cell_gives_its_stencil_and_the_height_that_really_follows() {
    let headless = Headless::new();
    for seed in 0..24 {
        let text = random::tank(seed);
        let ([columns, rows], dt) =
            (scene(&text, &[]).scene().wave.size, scene(&text, &[]).scene().wave.dt);
        let (zoom, split) = (1 + seed as u32 % 2, seed % 4 == 3);
        let sets = [
            format!("render.size=[{},{}]", columns * zoom, rows * zoom),
            format!("wave.dt={}", if split { 20.0 * dt } else { dt }),
        ];
        let mut renderer = headless.renderer(scene(
            &text,
            &[
                &sets[0],
                &sets[1],
                if seed % 8 == 0 { "wave.rain.rate=900" } else { "wave.rain.rate=0" },
            ],
        ));
        let picked = some_pixels(seed, [columns * zoom, rows * zoom], 6);
        let found: Vec<_> = picked.iter().map(|&pixel| detail(&renderer, pixel)).collect();
        let (now, goal) = (array_of(&mut renderer), renderer.step() + 1);
        crate::wave::advance(&mut renderer, goal);
        let next = array_of(&mut renderer);
        for ([x, y], found) in picked.into_iter().zip(found) {
            let Detail::Wave(cell) = found else { panic!("not a cell") };
            let index = (y / zoom * columns + x / zoom) as usize;
            assert_eq!(
                [cell.height, cell.next],
                [now.values()[index], next.values()[index]].map(f64::from),
                "seed {seed}"
            );
            let laplacian = cell.left + cell.right + cell.up + cell.down - 4.0 * cell.height;
            let stencil = (2.0 * cell.height - (1.0 - cell.drag) * cell.previous
                + cell.courant2 * laplacian)
                / (1.0 + cell.drag);
            assert_near(cell.stencil_result, stencil, 1e-5);
            assert!(
                split
                    || seed % 8 == 0
                    || cell.next == if cell.held { 0.0 } else { cell.stencil_result }
            );
            assert!(
                split || cell.reads != renderer.tanks().next().unwrap().newest(),
                "the pair did not swap"
            );
        }
    }
}

#[test]
fn the_explanation_follows_an_edited_shader() {
    let folder = Folder::new();
    folder.write("lib/phong.glsl", "#include \"engine/record.glsl\"\nfloat phong(vec3 N, vec3 L, vec3 V, float s) { RECORD(mine, s); return 0.25; }");
    let headless = Headless::with_shaders(Some(&folder.path("")));
    let mut renderer =
        headless.renderer(scene("render.size = [21, 21]\nobjects = [{}]\nlights = [{}]", &[]));
    let found = surface(&renderer, [12, 9]);
    assert_eq!(found.terms.specular, [0.125; 3]);
    assert!(found.lobe.iter().all(|&value| value == 0.25));
    assert!(apart(&found.color, &rgb(&array_of(&mut renderer), 12, 9)) < 1e-5);
    assert_eq!(
        explain(&renderer, [21, 21], [12, 9]).block_on().unwrap().marked,
        [("mine".into(), [32.0; 3])]
    );
}

#[test]
fn the_lobe_peaks_at_the_mirror_direction() {
    let text = "render.size = [1, 1]\nobjects = [{ shape = 'quad', shininess = 10 }]\nlights = [{ direction = [1, 0, 1] }]";
    let lobe = surface(&Headless::new().renderer(scene(text, &[])), [0, 0]).lobe;
    let theory: Vec<f64> = (0..721)
        .map(|index| (f64::from(index) / 4.0 - 135.0).to_radians().cos().max(0.0).powi(10))
        .collect();
    assert!(apart(&lobe, &theory) < 1e-3);
}

#[test]
fn wipes_big_pixels_wireframes_and_acne_are_explained_as_drawn() {
    let headless = Headless::new();
    for name in
        ["raster-vs-trace", "roots", "tessellation", "tutorial-phong", "tutorial-trace", "acne"]
    {
        let pixels = if name == "roots" { "show.pixels=[16,9]" } else { "show.pixels=" };
        let mut renderer =
            headless.renderer(preset(name, &["render.size=[96,54]", "render.samples=1", pixels]));
        let array = array_of(&mut renderer);
        for [x, y] in some_pixels(5, [96, 54], 40) {
            let color = match detail(&renderer, [x, y]) {
                Detail::Phong(surface) => surface.color,
                Detail::Trace(tree) => tree.color,
                Detail::Wave(_) => unreachable!(),
            };
            assert!(apart(&color, &rgb(&array, x, y)) < 1e-3, "{name} at {x},{y}");
        }
    }
}

#[test]
fn with_the_inspector_closed_no_shader_records_anything() {
    let headless = Headless::new();
    for name in ["phong", "trace", "wave"] {
        headless.picture(preset(
            name,
            &["render.size=[32,32]", "render.steps=1", "display.overlays=true"],
        ));
    }
    assert!(
        headless
            .0
            .programs
            .compiled()
            .iter()
            .all(|program| program.fragment.text.contains("#define RECORDING 0"))
    );
}

#[test]
fn an_edited_lighting_equation_is_explained_by_its_own_numbers() {
    let (folder, built_in) =
        (Folder::new(), raywave::gpu::built_in_text("lib/lighting.glsl").unwrap());
    let tinted =
        built_in.replace("m.specular * sums.specular", "m.color * m.specular * sums.specular");
    assert_ne!(tinted, built_in);
    folder.write("glsl/lib/lighting.glsl", tinted);
    folder.write("a.toml", "lights = [{}]\nobjects = [{ color = [1, 0.5, 0], ambient = 0, diffuse = 0, specular = 1 }]");
    let explain = |more: &str| {
        folder
            .run(&format!("explain a.toml --shaders glsl --size 9x9 --pixel 4,4 {more}"))
            .expect(0)
    };
    let rays = &explain("--set view=trace --json").json()["rays"];
    for (ray, wanted) in [[0.0; 3], [1.0, 0.5, 0.0]].iter().enumerate() {
        let found = [0, 1, 2].map(|part| rays[ray]["contribution"][part].as_f64().unwrap());
        assert!(apart(&found, wanted) < 1e-4, "{rays}");
    }
    assert_says(&explain("").out, &["by the shader's own formula"]);
}
