//! What glTF and MTL files say of their surfaces, in the rasteriser and in the tracers.

use std::f64::consts::PI;

use cgmath::InnerSpace;
use pollster::FutureExt;
use raywave::core::Vec3;
use raywave::gpu::{Quirks, Waiting};
use raywave::io::{Array, Model};
use raywave::render::{Detail, explain};
use raywave::scene::Document;
use serde_json::{Value, json};

use crate::explain::{sum, tree};
use crate::gltf::add;
use crate::microfacets::brdf;
use crate::model_files::{SQUARE_OBJ, gltf};
use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const PATHS: &[&str] = &["view=trace", "trace.method=path", "render.samples=256"];

/// The square fills a picture of 8 by 8 pixels.
pub struct Square {
    folder: Folder,
    headless: Headless,
    file: &'static str,
}

impl Square {
    fn new() -> Self {
        Self { folder: Folder::new(), headless: Headless::new(), file: "a.gltf" }
    }

    /// Blended glass with a volume, maps on two sets of coordinates, and a spot light.
    pub fn with_everything() -> Self {
        let square = Self::new();
        square.image("a.png", 1, &[[200; 4]]);
        let extensions = json!({"KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 1, "attenuationColor": [0.5, 1, 1]}});
        let material = json!({"alphaMode": "BLEND", "normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "texCoord": 1}, "extensions": extensions});
        square.of(material, |json| {
            json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "spot"}]}});
            json["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 0}});
        });
        square
    }

    fn image(&self, name: &str, width: u32, texels: &[[u8; 4]]) {
        let image = image::RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat());
        image.unwrap().save(self.folder.path(name)).unwrap();
    }

    /// Textures 0 and 1 are a.png and b.png, with hard edges.
    fn of(&self, material: Value, change: impl FnOnce(&mut Value)) {
        let file = gltf(|json| {
            (json["materials"], json["meshes"][0]["primitives"][0]["material"]) =
                (json!([material]), 0.into());
            json["textures"] = json!([{"source": 0, "sampler": 0}, {"source": 1, "sampler": 0}]);
            (json["images"], json["samplers"]) =
                (json!([{"uri": "a.png"}, {"uri": "b.png"}]), json!([{"magFilter": 9728}]));
            change(json);
        });
        self.folder.write("a.gltf", file);
    }

    pub fn scene(&self, sets: &[&str]) -> Document {
        let text = format!(
            "render.size = [8, 8]\ncamera = {{ eye = [0, 0, 100], fov = 1.14588 }}\nobjects = [{{ shape = 'model', file = '{}', ambient = 0 }}]",
            self.file
        );
        raywave::scene::load(&self.folder.write("s.toml", text), &edits(sets)).unwrap()
    }

    /// As the rasteriser and Whitted's tracer both draw it.
    #[track_caller]
    fn draw(&self, sets: &[&str]) -> Array {
        let [rasterised, traced] =
            VIEWS.map(|view| self.headless.array(self.scene(&[sets, &[view]].concat())));
        assert!(
            apart(rasterised.values(), traced.values()) < 3e-3,
            "{:?}\n{:?}",
            &rasterised.values()[..24],
            &traced.values()[..24]
        );
        traced
    }

    /// The top row, with R for red, G for green and B for blue.
    #[track_caller]
    fn letters(&self, sets: &[&str]) -> String {
        let array = self.draw(sets);
        let letter = |x| {
            rgb(&array, x, 0)
                .iter()
                .position(|&part| part > 0.97)
                .map_or('-', |part| ['R', 'G', 'B'][part])
        };
        (0..8).map(letter).collect()
    }

    #[track_caller]
    fn assert_pixel(&self, sets: &[&str], x: u32, wanted: [f64; 3]) {
        let pixel = rgb(&self.draw(sets), x, 4);
        assert!(apart(&pixel, &wanted) < 0.004 * (1.0 + wanted[0]), "{pixel:?} is not {wanted:?}");
    }
}

fn unlit(texture: Value) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": texture}, "extensions": {"KHR_materials_unlit": {}}})
}

const SUN: &str = "lights=[{direction=[1,0,2]}]";

fn lit(color: [f64; 3], roughness: f64, metallic: f64, n: Vec3) -> [f64; 3] {
    let l = Vec3::new(1.0, 0.0, 2.0).normalize();
    color.map(|color| PI * n.dot(l) * brdf(color, roughness, metallic, [n, l, Vec3::unit_z()]))
}

#[test]
fn samplers_transforms_and_sets_of_coordinates_pick_the_texels() {
    let square = Square::new();
    square.image("a.png", 2, &[RED, GREEN]);
    let moved = |transform: Value| {
        unlit(json!({"index": 0, "extensions": {"KHR_texture_transform": transform}}))
    };
    for (wrap, wanted) in [(10497, "RRGGRRGG"), (33071, "RRGGGGGG"), (33648, "RRGGGGRR")] {
        square
            .of(moved(json!({"scale": [2, 1]})), |json| json["samplers"][0]["wrapS"] = wrap.into());
        assert_eq!(square.letters(&[]), wanted);
    }
    // A quarter turn makes u of v, which is 1/16 in the top row.
    square.of(moved(json!({"rotation": PI / 2.0, "offset": [0.47, 0]})), |_| ());
    assert_eq!(square.letters(&[]), "GGGGGGGG");

    image::RgbaImage::from_fn(2, 1, |x, _| [GREEN, RED][x as usize].into())
        .save(square.folder.path("c.webp"))
        .unwrap();
    square.of(unlit(json!({"index": 0})), |json| {
        (json["images"][1]["uri"], json["extensionsRequired"]) =
            ("c.webp".into(), json!(["EXT_texture_webp"]));
        json["textures"][0] =
            json!({"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}});
    });
    assert_eq!(square.letters(&[]), "GGGGRRRR");

    let black = json!({"baseColorFactor": [0, 0, 0, 1], "baseColorTexture": {"index": 0}});
    square.of(json!({"pbrMetallicRoughness": black, "emissiveFactor": [0.5, 0.5, 0], "emissiveTexture": {"index": 0, "texCoord": 1},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}}), |json| {
        json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] = add(json, 5126, &[[1.0f32, 0.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]).into();
    });
    assert_eq!(square.letters(&[]), "GGGGRRRR");
}

#[test]
fn colour_is_filtered_as_light_between_texels_in_mipmaps_and_in_an_image_that_is_scaled_down() {
    let square = Square::new();
    let stripes = |width: usize, rows: usize| [[255; 4], [0, 0, 0, 255]].repeat(width / 2 * rows);
    square.of(unlit(json!({"index": 0})), |json| json["samplers"][0] = json!({}));
    square.image("a.png", 2, &stripes(2, 1));
    square.assert_pixel(&[], 3, [0.625; 3]);
    for (width, rows) in [(202, 64), (4096, 2)] {
        square.image("a.png", width as u32, &stripes(width, rows));
        assert!(apart(square.draw(&[]).values(), &[0.5; 192]) < 0.01, "{width}");
    }
}

#[test]
fn metallic_roughness_specular_and_glossiness_reach_the_brdf_and_occlusion_dims_only_indirect_light()
 {
    let (square, up) = (Square::new(), Vec3::unit_z());
    square.image("a.png", 2, &[[51, 204, 0, 255], [255, 102, 255, 255]]);
    let base = json!({"baseColorFactor": [0.9, 0.5, 0.2, 1], "roughnessFactor": 0.75, "metallicFactor": 0.9, "metallicRoughnessTexture": {"index": 0}});
    square.of(
        json!({"pbrMetallicRoughness": base, "occlusionTexture": {"index": 0, "strength": 0.5}}),
        |_| (),
    );
    square.assert_pixel(&[SUN], 3, lit([0.9, 0.5, 0.2], 0.6, 0.0, up));
    square.assert_pixel(&[SUN], 4, lit([0.9, 0.5, 0.2], 0.3, 0.9, up));
    square.assert_pixel(&[SUN, "objects.0.roughness=1"], 4, lit([0.9, 0.5, 0.2], 1.0, 0.0, up));
    square.assert_pixel(&["objects.0.ambient=1"], 3, [0.54, 0.3, 0.12]);
    assert!(
        apart(
            &rgb(&square.headless.array(square.scene(&[PATHS, &[SUN]].concat())), 3, 4),
            &lit([0.9, 0.5, 0.2], 0.6, 0.0, up)
        ) < 0.005
    );

    // A black body with a chosen f0 reflects as a metal of that colour does.
    let black =
        json!({"baseColorFactor": [0, 0, 0, 1], "roughnessFactor": 0.5, "metallicFactor": 0});
    let glossy = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.25, 0.5, 0], "glossinessFactor": 0.5}});
    let specular = json!({"KHR_materials_ior": {"ior": 3}, "KHR_materials_specular": {"specularColorFactor": [1, 2, 0], "specularFactor": 0.5}});
    for (extensions, share) in [(glossy, 1.0), (specular, 0.5)] {
        square.of(json!({"pbrMetallicRoughness": black, "extensions": extensions}), |_| ());
        square.assert_pixel(
            &[SUN],
            4,
            lit([0.25, 0.5, 0.0], 0.5, 1.0, up).map(|part| share * part),
        );
    }
}

fn normals(square: &Square, sets: &[&str]) -> Vec3 {
    rgb(&square.draw(&[sets, &["show.channel=normals"]].concat()), 4, 4).into()
}

#[test]
fn a_normal_map_tilts_the_normal_along_given_made_and_mirrored_tangents() {
    let square = Square::new();
    square.image("a.png", 1, &[[178, 204, 230, 255]]);
    let [x, y, z] = [178.0, 204.0, 230.0].map(|level| level / 127.5 - 1.0);
    let material = json!({"doubleSided": true, "normalTexture": {"index": 0, "scale": 0.5}, "pbrMetallicRoughness": {"metallicFactor": 0}});
    let assert_normal = |sets: &[&str], wanted: [f64; 3]| {
        let found = normals(&square, sets);
        assert!((found - Vec3::from(wanted).normalize()).magnitude() < 2e-3, "{sets:?}: {found:?}");
    };
    square.of(material.clone(), |_| ());
    assert_normal(&[], [x / 2.0, y / 2.0, z]);
    assert_normal(&["objects.0.scale=[-1,1,1]"], [-x / 2.0, y / 2.0, z]);
    assert_normal(&["objects.0.rotation=[0,180,0]"], [x / 2.0, -y / 2.0, z]);
    assert_normal(&["show.normal_maps=false"], [0.0, 0.0, 1.0]);
    square.assert_pixel(
        &[SUN],
        4,
        lit([1.0; 3], 1.0, 0.0, Vec3::new(x / 2.0, y / 2.0, z).normalize()),
    );
    square.of(material, |json| {
        json["meshes"][0]["primitives"][0]["attributes"]["TANGENT"] =
            add(json, 5126, &[[0.0f32, 1.0, 0.0, -1.0]; 4]).into();
    });
    assert_normal(&[], [y / 2.0, x / 2.0, z]);
}

#[test]
fn a_mask_cuts_holes_a_blend_mixes_in_any_order_and_both_let_light_through() {
    let (square, blue) = (Square::new(), "background=[0,0,1]");
    square.image("a.png", 4, &[0, 102, 153, 255].map(|alpha| [255, 0, 0, alpha]));
    let with = |mode: &str, cutoff: f64| {
        let mut material = unlit(json!({"index": 0}));
        (material["alphaMode"], material["alphaCutoff"]) = (mode.into(), cutoff.into());
        material
    };
    for (mode, cutoff, wanted) in [
        ("OPAQUE", 0.5, "RRRRRRRR"),
        ("MASK", 0.5, "BBBBRRRR"),
        ("MASK", 0.3, "BBRRRRRR"),
        ("BLEND", 0.5, "BB----RR"),
    ] {
        square.of(with(mode, cutoff), |_| ());
        assert_eq!(square.letters(&[blue]), wanted);
    }
    square.assert_pixel(&[blue], 2, [0.4, 0.0, 0.6]);
    let by_hand = Headless::with_quirks(
        Quirks { blends_by_hand: true, ..Quirks::default() },
        Waiting::default(),
    );
    assert!(apart(&rgb(&by_hand.array(square.scene(&[blue])), 2, 4), &[0.4, 0.0, 0.6]) < 1e-3);
    let paths = square.headless.array(square.scene(&[PATHS, &[blue]].concat()));
    assert!(apart(&sum((0..8).map(|y| rgb(&paths, 2, y))), &[3.2, 0.0, 4.8]) < 0.3);

    // The light comes from the side, past the square's third stripe, to a wall beside it.
    let wall = "objects.1={shape='quad', position=[0,0,-1], scale=9, color=[1,1,1], ambient=0, specular=0}";
    let shaded = ["view=trace", wall, "lights=[{direction=[1,0,1]}]"];
    assert_near(
        rgb(&square.headless.array(square.scene(&shaded)), 0, 4)[1],
        0.4 * 0.5f64.sqrt(),
        1e-3,
    );

    // A second square of green, half as opaque, lies in front of the first or behind it.
    for (depth, wanted) in [(1.0, [0.2, 0.5, 0.3]), (-1.0, [0.4, 0.3, 0.3])] {
        square.of(with("BLEND", 0.5), |json| {
            let mut front = json["meshes"][0].clone();
            front["primitives"][0]["material"] = 1.into();
            front["primitives"][0]["attributes"]["COLOR_0"] = add(json, 5126, &[[0.0f32, 1.0, 0.0, 0.5]; 4]).into();
            json["meshes"] = json!([json["meshes"][0], front]);
            json["materials"] = json!([json["materials"][0], {"alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}}}]);
            (json["nodes"], json["scenes"][0]["nodes"]) = (json!([{"mesh": 0}, {"mesh": 1, "translation": [0, 0, depth]}]), json!([0, 1]));
        });
        square.assert_pixel(&[blue], 2, wanted);
        let explanation = explain(&square.headless.renderer(square.scene(&[blue])), [8, 8], [2, 4])
            .block_on()
            .unwrap();
        let Detail::Phong(fragment) = explanation.detail else { unreachable!() };
        assert!(
            apart(&sum([fragment.terms.emission, fragment.terms.other.unwrap()]), &wanted) < 1e-3
        );
        let rays =
            tree(&square.headless.renderer(square.scene(&[blue, "view=trace"])), [2, 4]).rays;
        assert_eq!(Vec::from_iter(rays.iter().map(|ray| ray.parent)), [None, Some(0), Some(1)]);
    }
}

#[test]
fn a_single_sided_face_shows_only_its_front_and_a_double_sided_one_glows_on_both() {
    let (square, blue, behind) =
        (Square::new(), "background=[0,0,1]", "objects.0.rotation=[0,180,0]");
    for (is_double, wanted) in [(false, "BBBBBBBB"), (true, "RRRRRRRR")] {
        square.of(json!({"emissiveFactor": [1, 0, 0], "doubleSided": is_double, "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}), |_| ());
        assert_eq!(
            [square.letters(&[blue]), square.letters(&[blue, behind])],
            ["RRRRRRRR", wanted]
        );
    }
    // It still shades what lies behind it.
    square.of(json!({}), |_| ());
    let wall = "objects.1={shape='quad', position=[0,0,-1], scale=9, ambient=0, specular=0}";
    let array = square.headless.array(square.scene(&[
        "view=trace",
        wall,
        "lights=[{direction=[1,0,1]}]",
        "objects.0.position=[1,0,0]",
    ]));
    assert_eq!(rgb(&array, 2, 4), [0.0; 3]);
}

#[test]
fn transmission_is_tinted_and_thin_and_a_volume_absorbs_by_its_thickness_at_any_scale() {
    let (square, white) = (Square::new(), "background=[1,1,1]");
    let mut glass = json!({"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}});
    square.of(glass.clone(), |_| ());
    square.assert_pixel(&[white], 4, [1.0, 0.04, 0.04]);
    for tilt in [45, 225] {
        let turned = format!("objects.0.rotation=[0,{tilt},0]");
        let rays =
            tree(&square.headless.renderer(square.scene(&["view=trace", &turned])), [4, 4]).rays;
        assert!(
            apart(&rays[0].direction, &rays.last().unwrap().direction) < 1e-5 && rays.len() == 3
        );
    }

    // Two squares half a unit apart, back to back, within a node that doubles them.
    glass["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, 1]);
    glass["extensions"]["KHR_materials_ior"] = json!({"ior": 1});
    glass["extensions"]["KHR_materials_volume"] = json!({"thicknessFactor": 0.5, "attenuationColor": [0.5, 0.8, 1], "attenuationDistance": 0.5});
    square.of(glass, |json| {
        json["nodes"] = json!([{"children": [1, 2], "scale": [2, 2, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [0, 0, -0.5], "rotation": [0, 1, 0, 0]}]);
    });
    for scale in ["objects.0.scale=1", "objects.0.scale=7"] {
        square.assert_pixel(&[white, scale], 4, [0.25, 0.64, 1.0]);
    }
}

#[test]
fn punctual_lights_shine_in_candela_and_lux_and_grow_with_the_object() {
    let square = Square::new();
    let with = |light: Value| {
        square.of(json!({"pbrMetallicRoughness": {"metallicFactor": 0}}), |json| {
            json["extensions"] = json!({"KHR_lights_punctual": {"lights": [light]}});
            json["nodes"] = json!([{"mesh": 0, "children": [1]}, {"translation": [0.125, -0.125, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}}]);
        })
    };
    let square_on = |irradiance: [f64; 3]| {
        irradiance.map(|part| part * brdf(1.0, 1.0, 0.0, [Vec3::unit_z(); 3]))
    };
    with(json!({"type": "directional", "intensity": 3, "color": [1, 0.5, 0]}));
    square.assert_pixel(&[], 4, square_on([3.0, 1.5, 0.0]));
    square.assert_pixel(&["objects.0.materials=false"], 4, [0.0; 3]);
    with(json!({"type": "point", "intensity": 8, "range": 4}));
    square.assert_pixel(&[], 4, square_on([2.0 * (1.0 - 1.0 / 16.0); 3]));
    square.assert_pixel(
        &["objects.0.scale=3", "camera.eye=[0,0,300]"],
        4,
        square_on([2.0 * (1.0 - 1.0 / 16.0); 3]),
    );
    with(
        json!({"type": "spot", "intensity": 8, "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.3}}),
    );
    square.assert_pixel(&[], 4, square_on([2.0; 3]));
    square.assert_pixel(&[], 1, [0.0; 3]);
}

#[test]
fn an_extension_that_is_not_read_is_refused_if_required_and_otherwise_named_once() {
    let square = Square::new();
    let sheen = json!({"extensions": {"KHR_materials_sheen": {}}});
    square.of(sheen.clone(), |json| {
        json["extensionsUsed"] =
            json!(["KHR_materials_sheen", "KHR_materials_ior", "KHR_materials_sheen"])
    });
    let warnings = Model::read(&square.folder.path("a.gltf")).unwrap().warnings.join("\n");
    assert_eq!(
        (warnings.matches("KHR_materials_sheen").count(), warnings.contains("ior")),
        (1, false)
    );
    square.of(sheen, |json| json["extensionsRequired"] = json!(["KHR_materials_sheen"]));
    assert_says(
        &square.folder.run("info a.gltf").expect(2).err,
        &["needs the extension KHR_materials_sheen"],
    );
}

#[test]
fn mtl_options_move_and_clamp_a_map_and_d_and_bump_maps_apply() {
    let square = Square { file: "a.obj", ..Square::new() };
    let (flat, blue) = ("objects.0.ambient=1", "background=[0,0,1]");
    square.folder.write("a.obj", format!("mtllib a.mtl\n{SQUARE_OBJ}"));
    let with =
        |lines: &str| square.folder.write("a.mtl", format!("newmtl Mat #1\nKd 1 1 1\n{lines}"));
    square.image("a b.png", 16, &[[RED; 8], [GREEN; 8]].concat());
    for (options, wanted) in
        [("-s 2 2 1", "RRGGRRGG"), ("-o 0.5", "GGGGRRRR"), ("-CLAMP on\t-s 2 1", "RRGGGGGG")]
    {
        with(&format!("map_Kd {options} a b.png"));
        assert_eq!(square.letters(&[flat]), wanted);
    }
    // v counts from the bottom.
    square.image("rows.png", 1, &[[RED; 8], [GREEN; 8]].concat());
    with("map_Kd -s 1 0.5 rows.png");
    assert_eq!(square.letters(&[flat]), "GGGGGGGG");

    square.image("grey.png", 16, &[[[0, 0, 0, 255]; 8], [[255; 4]; 8]].concat());
    for (lines, x, wanted) in [
        ("d 0.25", 4, 0.25),
        ("Tr 0.25", 4, 0.75),
        ("Tr 1", 4, 1.0),
        ("d 0.5\nmap_d grey.png", 1, 0.0),
        ("d 0.5\nmap_d grey.png", 6, 0.5),
    ] {
        with(lines);
        square.assert_pixel(&[flat, blue], x, [wanted, wanted, 1.0]);
    }

    // The heights rise by a hundredth of the width from left to right, and `-bm` makes that a slope of 0.5.
    square.image(
        "ramp.png",
        256,
        &Vec::from_iter((0..=255).map(|level| [level, level, level, 255])),
    );
    with("bump -bm 50 ramp.png");
    assert!(normals(&square, &[]).x < -0.3);
    square.image("normals.png", 1, &[[128, 204, 230, 255]]);
    for keyword in ["norm", "map_Bump"] {
        with(&format!("{keyword} normals.png"));
        assert!((normals(&square, &[]) - Vec3::new(0.0, 0.6, 0.8)).magnitude() < 0.01);
    }
}

#[test]
fn a_shadow_map_has_a_masks_holes_and_a_blends_share() {
    let square = Square::new();
    let under = [
        "phong={shadows=true,shadow_filter=8}",
        "lights=[{direction=[0,0,1]}]",
        "camera={eye=[0,0,-0.1],target=[0,0,-1],fov=80}",
        "objects.1={shape='plane',rotation=[90,0,0],position=[0,0,-1],color=[1,1,1],ambient=0,specular=0}",
    ];
    for (mode, alphas, wanted) in
        [("MASK", [255, 0], [0.0, 1.0]), ("BLEND", [64, 191], [0.75, 0.25])]
    {
        square.image("a.png", 2, &alphas.map(|alpha| [255, 255, 255, alpha]));
        square.of(
            json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
            |_| (),
        );
        let array = square.headless.array(square.scene(&under));
        // From under it, the camera has the square's left on its own left.
        assert!(apart(&[1, 6].map(|x| rgb(&array, x, 4)[0]), &wanted) < 0.05, "{mode}");
    }
}
