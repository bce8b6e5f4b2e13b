//! The panel's sections for taking a picture apart and for comparing, and the keys that go with them.

use egui::{ComboBox, Ui};
use toml::{Table, Value};

use super::controls::{Controls, row};
use crate::explain::{Detail, Explanation};
use crate::scene::{CompareMode, Edit, Inspect, Scene, View};

const TERMS: [&str; 3] = ["ambient", "diffuse", "specular"];

fn show_terms(shown: [bool; 3]) -> Vec<Edit> {
    TERMS.iter().zip(shown).map(|(term, on)| Edit::new(format!("show.{term}"), on)).collect()
}

/// Ambient alone, then with diffuse, then with specular too.
pub fn add_next_term(scene: &Scene) -> Vec<Edit> {
    show_terms(match [scene.show.ambient, scene.show.diffuse, scene.show.specular] {
        [true, false, false] => [true, true, false],
        [true, true, false] => [true; 3],
        _ => [true, false, false],
    })
}

/// One level deeper into the BVH, and after the last, none.
pub fn next_boxes(scene: &Scene) -> Vec<Edit> {
    let next = scene.show.bvh_level.map_or(0, |level| level + 1);
    vec![Edit::new("show.bvh_level", if next > 12 { Value::from("") } else { next.into() })]
}

/// One more bounce of the inspected ray tree, and after the last, the camera ray alone.
pub fn unfold(scene: &Scene, explanation: Option<&Explanation>) -> Vec<Edit> {
    let deepest = match explanation.map(|explanation| &explanation.detail) {
        Some(Detail::Trace(tree)) => tree.deepest_bounce(),
        _ => 0,
    };
    let bounces = match scene.inspect.bounces + 1 {
        next if next > deepest => 0,
        next if next == deepest => Inspect::default().bounces,
        next => next,
    };
    vec![Edit::new("inspect.show", true), Edit::new("inspect.bounces", bounces)]
}

pub fn take_apart(ui: &mut Ui, controls: &mut Controls) {
    let scene = controls.document.scene();
    ui.horizontal(|ui| {
        controls.switch(ui, "Inspector", "inspect.show");
        controls.switch(ui, "Magnifier", "inspect.magnifier");
    });
    if scene.has_water() {
        return;
    }
    for (index, term) in TERMS.iter().enumerate() {
        row(ui, &super::controls::label_for(term), "", |ui| {
            controls.switch(ui, "added", &format!("show.{term}"));
            if ui.button("alone").clicked() {
                controls.edits.extend(show_terms([0, 1, 2].map(|other| other == index)));
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        let traced: &[_] =
            if scene.view == View::Trace { &["mirror", "glass"] } else { &["wireframe"] };
        for part in ["emission", "background"].iter().chain(traced) {
            controls.switch(ui, &super::controls::label_for(part), &format!("show.{part}"));
        }
    });
    controls.row(ui, "Show", "show.channel");
    if scene.view == View::Phong {
        controls.row(ui, "Sphere cuts", "phong.segments");
        controls.row(ui, "Face cuts", "phong.subdivisions");
    }
    row(
        ui,
        "BVH boxes",
        "The ray tracer's boxes round a model or many objects, level by level (K).",
        |ui| {
            let mut level = scene.show.bvh_level.map_or(-1, |level| level as i32);
            let slider = egui::Slider::new(&mut level, -1..=12).custom_formatter(|level, _| {
                if level < 0.0 { "off".into() } else { level.to_string() }
            });
            if ui.add(slider).changed() {
                controls.edits.push(Edit::new(
                    "show.bvh_level",
                    if level < 0 { Value::from("") } else { level.into() },
                ));
            }
        },
    );
    row(ui, "Pixels", "Takes the picture with fewer pixels.", |ui| {
        let name = |pixels: Option<[u32; 2]>| {
            pixels.map_or("all".into(), |[columns, rows]| format!("{columns} × {rows}"))
        };
        ComboBox::from_id_salt("pixels")
            .selected_text(name(scene.show.pixels))
            .width(150.0)
            .show_ui(ui, |ui| {
                for pixels in [None, Some([16, 9]), Some([32, 18]), Some([64, 36]), Some([160, 90])]
                {
                    if ui.selectable_label(pixels == scene.show.pixels, name(pixels)).clicked() {
                        controls.edits.push(Edit::new(
                            "show.pixels",
                            pixels.map_or(Value::from(""), |size| size.to_vec().into()),
                        ));
                    }
                }
            })
    });
    controls.switch(ui, "Look at the camera from outside", "outside.show");
}

/// Ready-made comparisons for this scene: a name, a key, and its values for A and B.
fn pairs(scene: &Scene) -> Vec<(&'static str, &'static str, Value, Value)> {
    let words = |name, key, a: &str, b: &str| (name, key, a.into(), b.into());
    let mistake = |name, key| (name, key, false.into(), true.into());
    let model = words("Phong | Blinn", "phong.model", "phong", "blinn");
    match scene.view {
        View::Phong => vec![
            words("Gouraud | per-pixel", "phong.shading", "gouraud", "pixel"),
            model,
            words("Rasterised | traced", "view", "phong", "trace"),
            mistake("Gamma | none", "mistakes.no_gamma"),
        ],
        View::Trace => vec![
            words("Traced | rasterised", "view", "trace", "phong"),
            model,
            words("Whitted | path", "trace.method", "whitted", "path"),
            ("5 bounces | none", "trace.bounces", 5.into(), 0.into()),
            mistake("Ray offset | none", "mistakes.no_ray_offset"),
        ],
        View::Pool => vec![
            ("Water | index 1", "pool.ior", 1.333.into(), 1.0.into()),
            ("Shallow | deep", "pool.depth", 0.3.into(), 1.2.into()),
        ],
        View::Wave => vec![
            words("Fixed | free edges", "wave.edges", "fixed", "free"),
            mistake("Substeps | none", "mistakes.no_substeps"),
        ],
    }
}

fn compare_pair(key: &str, a: &Value, b: &Value) -> Vec<Edit> {
    let clear = Edit::new("compare.set", Table::new());
    vec![
        clear,
        Edit::new(key, a.clone()),
        Edit::new(format!("compare.set.{key}"), b.clone()),
        Edit::new("compare.mode", "wipe"),
    ]
}

/// Switches off the scene's mistakes, and those that only side B makes.
pub fn mend_mistakes(scene: &Scene) -> Vec<Edit> {
    let own = scene.mistakes_made().into_iter().map(|mistake| format!("mistakes.{}", mistake.key));
    let of_b = (scene.compare.set.iter())
        .filter(|(key, value)| key.starts_with("mistakes.") && value.as_bool() == Some(true))
        .map(|(key, _)| format!("compare.set.{key}"));
    own.chain(of_b).map(|key| Edit::new(key, false)).collect()
}

/// Off, wipe, difference. With nothing to compare yet, it starts the view's first pair.
pub fn next_comparison(scene: &Scene) -> Vec<Edit> {
    let (_, key, a, b) = &pairs(scene)[0];
    match scene.compare.mode {
        CompareMode::Off if scene.compare.set.is_empty() => compare_pair(key, a, b),
        CompareMode::Off => vec![Edit::new("compare.mode", "wipe")],
        CompareMode::Wipe => vec![Edit::new("compare.mode", "difference")],
        CompareMode::Difference => vec![Edit::new("compare.mode", "off")],
    }
}

/// `edit_b` is whether the rest of the panel changes side B.
pub fn compare(ui: &mut Ui, controls: &mut Controls, edit_b: &mut bool) {
    let scene = controls.document.scene();
    ui.horizontal_wrapped(|ui| {
        for (name, key, a, b) in pairs(scene) {
            if ui.button(name).clicked() {
                controls.edits.extend(compare_pair(key, &a, &b));
            }
        }
    });
    controls.row(ui, "Mode", "compare.mode");
    if scene.compare.mode == CompareMode::Off {
        return;
    }
    if scene.compare.mode == CompareMode::Difference {
        controls.row(ui, "Gain", "compare.gain");
    }
    row(ui, "Panel sets", "Pick B, then change any setting to compare it with A's.", |ui| {
        ui.selectable_value(edit_b, false, "Scene");
        ui.selectable_value(edit_b, true, "B only");
    });
    if !scene.compare.set.is_empty() && ui.button("Make B the same as A").clicked() {
        controls.edits.push(Edit::new("compare.set", Table::new()));
    }
}
