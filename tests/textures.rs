//! Objects' textures against an f64 model of their coordinates, their mipmap level and their filters.

use cgmath::{InnerSpace, SquareMatrix, Vector2, Zero};
use image::{Rgb, RgbImage};
use raywave::app::Command;
use raywave::core::{Vec3, color, transformed};
use raywave::io::{Image, test_image};
use raywave::scene::{self, Filter, Object, Scene, Shape, Wrapping};

use crate::explain::{some_pixels, surface, tree};
use crate::support::app::TestApp;
use crate::support::*;

type Uv = Vector2<f64>;

/// As the manual gives them.
fn coordinates(scene: &Scene, x: f64, y: f64) -> Option<Uv> {
    let (origin, way) = oracle::camera_ray(scene, x, y);
    let (t, _, object) = oracle::nearest(scene, origin, way)?;
    let p = transformed(&oracle::model_matrix(scene, object).invert()?, origin + way * t);
    let on = |along: f64| along.abs() > 1.0 - 1e-9;
    let (right, up) = match object.shape {
        Shape::Sphere => {
            (p.x.atan2(p.z) / std::f64::consts::PI, p.y.asin() / std::f64::consts::FRAC_PI_2)
        }
        Shape::Plane => (p.x, -p.z),
        Shape::Box if on(p.x) => (-p.x * p.z, p.y),
        Shape::Box if on(p.y) => (p.x, -p.y * p.z),
        Shape::Box => (p.x * p.z, p.y),
        _ => (p.x, p.y),
    };
    let ([across, down], [left, top]) = (object.texture_scale, object.texture_offset);
    Some(Uv::new(left + across * (1.0 + right) / 2.0, top + down * (1.0 - up) / 2.0))
}

fn texel(image: &Image, level: usize, at: [i64; 2], wrap: Wrapping) -> Vec3 {
    let side = i64::from(image.levels[level].width());
    let [x, y] = at.map(|index| match wrap {
        Wrapping::Clamp => index.clamp(0, side - 1),
        Wrapping::Mirror => {
            index.rem_euclid(2 * side).min(2 * side - 1 - index.rem_euclid(2 * side))
        }
        _ => index.rem_euclid(side),
    });
    [0, 1, 2]
        .map(|part| {
            color::decode(f64::from(image.levels[level][(x as u32, y as u32)][part]) / 255.0)
        })
        .into()
}

fn from_level(image: &Image, level: usize, uv: Uv, object: &Object) -> Vec3 {
    let place = uv * f64::from(image.levels[level].width());
    if object.filter == Filter::Nearest {
        return texel(image, level, [place.x.floor() as i64, place.y.floor() as i64], object.wrap);
    }
    let round = [[0, 0], [1, 0], [0, 1], [1, 1]]
        .map(|[x, y]| [(place.x - 0.5).floor() as i64 + x, (place.y - 0.5).floor() as i64 + y]);
    let weight = |at: [i64; 2]| {
        (0..2).map(|axis| 1.0 - (place[axis] - at[axis] as f64 - 0.5).abs()).product::<f64>()
    };
    round.into_iter().map(|at| texel(image, level, at, object.wrap) * weight(at)).sum()
}

/// The colour and the level, by OpenGL's rule and that of its anisotropic extension.
fn filtered(scene: &Scene, x: f64, y: f64) -> Option<(Vec3, f64)> {
    let (object, uv) = (&scene.objects[0], coordinates(scene, x, y)?);
    let image = test_image(object.texture.as_ref()?.to_str()?)?;
    let mut steps = [coordinates(scene, x + 1e-5, y)?, coordinates(scene, x, y + 1e-5)?]
        .map(|next| (next - uv) * 1e5);
    steps.sort_by(|a, b| a.magnitude().total_cmp(&b.magnitude()));
    let [shorter, longer] =
        steps.map(|step| (step.magnitude() * f64::from(image.size()[0])).max(1.0));
    let taps = if object.filter == Filter::Anisotropic {
        (longer / shorter - 0.01).ceil().clamp(1.0, 8.0)
    } else {
        1.0
    };
    let last =
        if object.filter >= Filter::Trilinear { image.levels.len() as f64 - 1.0 } else { 0.0 };
    let level = (longer / taps).log2().clamp(0.0, last);
    let tap = |number: u32| {
        let at = uv + steps[1] * ((f64::from(number) + 0.5) / taps - 0.5);
        let [finer, coarser] = [level.floor(), level.ceil()]
            .map(|level| from_level(&image, level as usize, at, object));
        (finer + (coarser - finer) * level.fract()) / taps
    };
    Some(((0..taps as u32).map(tap).sum(), level))
}

const PLAIN: &str = "color = [1, 1, 1], ambient = 1";

/// Shapes, filters and ways of wrapping take turns.
fn case(seed: u64, view: &str) -> Case {
    let (rng, turn) = (&mut fastrand::Rng::with_seed(seed), seed as usize);
    let shape = ["plane", "quad", "box", "sphere"][turn % 4];
    let (filter, wrap) = (
        ["anisotropic", "trilinear", "bilinear", "nearest"][(turn + turn / 4) % 4],
        ["repeat", "mirror", "clamp"][turn % 3],
    );
    let rotation = [(); 3].map(|()| rng.f64() * if shape == "plane" { 15.0 } else { 360.0 });
    // The sphere's triangles are flat, so they would shift a fine image.
    let image = if shape == "sphere" && view == "view=phong" {
        "texels"
    } else {
        ["grid", "texels"][usize::from(filter == "bilinear")]
    };
    let text = format!(
        "render.size = [128, 96]\nphong.segments = 512\ncamera = {{ eye = [0.3, 1.5, 3], projection = {:?} }}
        objects = [{{ {PLAIN}, shape = {shape:?}, rotation = {rotation:?}, scale = [1, 0.8, 1.2], texture = {image:?}, \
            filter = {filter:?}, wrap = {wrap:?}, texture_scale = [1.7, -1.3], texture_offset = [-0.4, 1.1] }}]",
        ["perspective", "orthographic"][usize::from(turn % 5 == 4)],
    );
    let document = scene(&text, &[view]);
    let wanted = array_from([128, 96], |x, y| {
        filtered(document.scene(), x, y).map_or(Vec3::zero(), |(color, _)| color).into()
    });
    (wanted, document, 0.01, 0.005)
}

pub fn cases() -> Vec<Case> {
    vec![case(0, "view=phong"), case(4, "view=phong"), case(0, "view=trace"), case(7, "view=trace")]
}

#[test]
fn every_shape_filter_and_wrap_matches_the_model() {
    let headless = Headless::new();
    (0..16)
        .flat_map(|seed| VIEWS.map(|view| case(seed, view)))
        .for_each(|case| headless.meets(case));
}

#[test]
fn the_inspector_gives_the_level_and_texels_whose_weights_make_the_colour() {
    let headless = Headless::new();
    for (seed, view) in [(0, "view=phong"), (1, "view=phong"), (0, "view=trace")] {
        let (renderer, mut found) = (headless.renderer(case(seed, view).1), 0);
        for [x, y] in some_pixels(seed, [128, 96], 30) {
            let Some((color, level)) =
                filtered(renderer.scene(), f64::from(x) + 0.5, f64::from(y) + 0.5)
            else {
                continue;
            };
            let lookup = if view == "view=phong" {
                surface(&renderer, [x, y]).texture
            } else {
                tree(&renderer, [x, y]).rays.remove(0).texture
            }
            .unwrap();
            let sum: Vec3 =
                lookup.texels.iter().map(|texel| Vec3::from(texel.color) * texel.weight).sum();
            assert_near(lookup.level, level, 2e-3);
            assert_near(lookup.texels.iter().map(|texel| texel.weight).sum(), 1.0, 1e-4);
            assert!(
                (sum - Vec3::from(lookup.color)).magnitude() < 1e-3
                    && (sum - color).magnitude() < 0.01
            );
            found += 1;
        }
        assert!(found >= 3);
    }
}

#[test]
fn every_mipmap_level_of_any_size_keeps_the_mean_light() {
    let rng = &mut fastrand::Rng::with_seed(18);
    for [width, height] in [[7, 5], [100, 1], [3, 77], [64, 64]] {
        let image = Image::new(
            image::RgbaImage::from_fn(width, height, |x, _| {
                [rng.u8(..), (255 * x / width) as u8, 0, 255].into()
            }),
            true,
        );
        let mean = |level: &image::RgbaImage, part: usize| {
            level.pixels().map(|texel| color::decode(f64::from(texel[part]) / 255.0)).sum::<f64>()
                / level.pixels().len() as f64
        };
        assert_eq!(image.levels.last().unwrap().dimensions(), (1, 1));
        image.levels.iter().for_each(|level| {
            (0..2).for_each(|part| {
                assert_near(mean(level, part), mean(&image.levels[0], part), 0.006)
            })
        });
    }
}

/// Stripes of one texel, seen directly, in a flat mirror, in a round one and through glass.
#[test]
fn by_default_fine_detail_fades_to_its_mean() {
    let (headless, folder) = (Headless::new(), Folder::new());
    RgbImage::from_fn(600, 3, |x, _| Rgb([255 * (x % 2) as u8; 3]))
        .save(folder.path("stripes.png"))
        .unwrap();
    let textured = format!("{PLAIN}, texture = 'stripes.png'");
    let checked =
        format!("{PLAIN}, checker = 0.003, checker_color = [0, 0, 0], checker_filter = true");
    for (pattern, view, before) in [
        (&textured, "phong", ""),
        (&checked, "phong", ""),
        (
            &textured,
            "trace",
            "{ shape = 'quad', rotation = [-20, 30, 0], mirror = 1, specular = 0 }, { scale = 0.6, position = [1, 0, 2], mirror = 1, specular = 0 }",
        ),
        (&checked, "trace", "{ shape = 'box', rotation = [20, 30, 0], glass = 1, specular = 0 }"),
    ] {
        let room = format!("{{ {pattern}, shape = 'box', scale = 6, rotation = [0, 20, 0] }}");
        let text = format!(
            "view = {view:?}\ntrace.bounces = 14\nrender.size = [48, 36]\nobjects = [{room}, {before}]"
        );
        let document = scene::load(
            &folder.write("a.toml", text.replace("texture =", "texture_scale = [2, 2], texture =")),
            &[],
        )
        .unwrap();
        headless.meets((array_from([48, 36], |_, _| [0.5; 3]), document, 0.02, 0.02));
    }
}

#[test]
fn a_filtered_checker_is_the_mean_over_the_pixel() {
    let headless = Headless::new();
    let text = format!(
        "render.size = [40, 40]\ncamera = {{ eye = [0.1, 0.2, 5], target = [0.1, 0.2, 0] }}
        objects = [{{ {PLAIN}, shape = 'quad', scale = 3, checker = 0.13, checker_color = [0, 0, 0] }}]"
    );
    let document = scene(&text, &["objects.0.checker_filter=true"]);
    let square = |(x, y): (f64, f64)| {
        let (origin, way) = oracle::camera_ray(document.scene(), x, y);
        let p = (origin - way * origin.z / way.z) / 0.39;
        (p.x.floor() + p.y.floor()).rem_euclid(2.0)
    };
    let wanted = array_from([40, 40], |x, y| {
        [pixels([40, 40])
            .map(|(i, j)| {
                square((x + (f64::from(i) - 19.5) / 40.0, y + (f64::from(j) - 19.5) / 40.0))
            })
            .sum::<f64>()
            / 1600.0; 3]
    });
    headless.meets((wanted, document, 0.03, 0.0));
}

/// Red, green, blue and transparent, from the top left.
fn four_colors(folder: &Folder, name: &str) {
    let texels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]];
    image::RgbaImage::from_fn(32, 32, |x, y| texels[(x / 16 + 2 * (y / 16)) as usize].into())
        .save(folder.path(name))
        .unwrap();
}

#[test]
fn a_file_shows_once_and_upright_in_every_view() {
    let (headless, folder) = (Headless::new(), Folder::new());
    four_colors(&folder, "Four Colours.PNG");
    folder.write("square.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0\nvertex 1 -1 0\nvertex 1 1 0\nendloop\nendfacet\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0\nvertex 1 1 0\nvertex -1 1 0\nendloop\nendfacet\nendsolid");
    let path = folder.write(
        "a.toml",
        "render.size = [100, 100]\nlights = [{ direction = [0, 0, 1] }]\npool.sun = [0, 1, 3]\nwave.size = [16, 16]
        camera = { eye = [0, 2, 1], target = [0, 2, 0], fov = 90 }
        objects = [{ shape = 'quad', position = [0, 2, 0], color = [1, 1, 1], ambient = 0, specular = 0, texture = 'four colours.png' }]",
    );
    for sets in [
        &["view=phong"][..],
        &["trace.method=path", "view=trace"],
        &["view=pool"],
        &[
            "objects.0.shape=model",
            &format!("objects.0.file={}", folder.path("square.stl").display()),
            "objects.0.wrap=clamp",
        ],
    ] {
        let array = headless.array(scene::load(&path, &edits(sets)).unwrap());
        let corners = [(0, 0), (99, 0), (0, 99), (99, 99)]
            .map(|(x, y)| rgb(&array, x, y).map(|part| part.min(0.3) / 0.3));
        assert!(
            apart(corners.as_flattened(), &[1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1]) < 1e-4,
            "{sets:?}: {corners:?}"
        );
    }
}

#[test]
fn a_dropped_image_goes_on_an_object_and_is_kept_by_saved_files() {
    let folder = Folder::new();
    four_colors(&folder, "photo.png");
    let mut test = TestApp::open(folder, "shadow-maps");
    test.run(Command::Open(test.folder.path("photo.png")));
    let ball = test.app.scene().objects[1].clone();
    assert!(
        ball.texture == Some(test.folder.path("photo.png")) && ball.color == [1.0; 3],
        "{}",
        test.notice()
    );
    test.run(Command::Edit(edits(&["objects.box.texture=GRID", "phong.shadows=false"])));
    test.run(Command::SaveAs(test.folder.path("mine.toml")));
    assert_says(
        &String::from_utf8(test.folder.read("mine.toml")).unwrap(),
        &["texture = \"photo.png\"", "texture = \"grid\""],
    );
    test.press("Ctrl+Z Ctrl+Z");
    assert_eq!(test.app.scene().objects[1].texture, None);

    let folder = &test.folder;
    folder.run("render mine.toml --size 32x18 --samples 1 -o shot.png").expect(0);
    folder.run("render shot.png -o again.png").expect(0);
    folder.run("compare shot.png again.png").expect(0);
    assert_says(&folder.run("render mine.toml -o photo.png").expect(2).err, &["photo.png"]);
    RgbImage::new(2, 2).save(folder.path("photo.png")).unwrap();
    assert_says(
        &folder.run("render shot.png -o again.png").expect(2).err,
        &["photo.png has changed", "objects.1.texture"],
    );
    folder.write("photo.png", "not an image");
    assert_says(
        &folder.run("render mine.toml -o again.png").expect(2).err,
        &["mine.toml:", "cannot read the image"],
    );
    // A PNG that carries a scene still opens as that.
    folder.run("render phong --size 32x18 --samples 1 -o shot.png").expect(0);
    test.run(Command::Open(test.folder.path("shot.png")));
    assert_eq!(test.app.scene().objects.len(), 2);
}
