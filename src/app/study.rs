//! The edits that the keys for studying a picture make.

use serde::Serialize;
use toml::Table;

use crate::scene::{
    CompareMode, Edges, Edit, Inspect, Key, LightingModel, Method, Sampling, Scene, Shading, Stage,
    View, is_within, key,
};

pub fn lighting_terms() -> [Key<bool>; 3] {
    [key!(show.ambient), key!(show.diffuse), key!(show.specular)]
}

pub fn show_terms(shown: [bool; 3]) -> Vec<Edit> {
    lighting_terms().iter().zip(shown).map(|(term, on)| term.to(on)).collect()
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
    vec![key!(show.bvh_level).to((next <= 12).then_some(next))]
}

/// One more bounce of the inspected ray tree, and after the last, the camera ray alone. In the rasteriser, the
/// pipeline's next stage.
pub fn unfold(scene: &Scene, deepest: u32) -> Vec<Edit> {
    if scene.view == View::Phong && scene.compare.mode == CompareMode::Off {
        let next = Stage::ALL[(scene.inspect.stage as usize + 1) % Stage::All as usize];
        return vec![key!(inspect.show).to(true), key!(inspect.stage).to(next)];
    }
    let bounces = match scene.inspect.bounces + 1 {
        next if next > deepest => 0,
        next if next == deepest => Inspect::default().bounces,
        next => next,
    };
    vec![key!(inspect.show).to(true), key!(inspect.bounces).to(bounces)]
}

/// A ready-made wipe between two values of one setting.
pub struct Comparison {
    pub name: &'static str,
    pub edits: Vec<Edit>,
}

impl Comparison {
    fn with(mut self, edit: Edit) -> Self {
        self.edits.push(edit);
        self
    }
}

fn wipe<T: Serialize>(name: &'static str, key: Key<T>, a: T, b: T) -> Comparison {
    let edits = vec![
        key!(compare.set).to(Table::new()),
        key.to(a),
        key.on_side_b().to(b),
        key!(compare.mode).to(CompareMode::Wipe),
    ];
    Comparison { name, edits }
}

pub fn comparisons(view: View) -> Vec<Comparison> {
    let model =
        wipe("Phong | Blinn", key!(phong.model), LightingModel::Phong, LightingModel::Blinn);
    match view {
        View::Phong => vec![
            wipe("Gouraud | per-pixel", key!(phong.shading), Shading::Gouraud, Shading::Pixel),
            model,
            wipe("Rasterised | traced", key!(view), View::Phong, View::Trace),
            wipe("Gamma | none", key!(mistakes.no_gamma), false, true),
            wipe("Shadow maps | traced", key!(view), View::Phong, View::Trace)
                .with(key!(phong.shadows).to(true)),
            wipe("Z-buffer | painter", key!(phong.painter), false, true),
            wipe("Correct | affine", key!(mistakes.affine_interpolation), false, true),
        ],
        View::Trace => vec![
            wipe("Traced | rasterised", key!(view), View::Trace, View::Phong),
            model,
            wipe("Whitted | path", key!(trace.method), Method::Whitted, Method::Path),
            wipe("BSDF | multiple", key!(trace.sampling), Sampling::Bsdf, Sampling::Multiple)
                .with(key!(trace.method).to(Method::Path)),
            wipe("5 bounces | none", key!(trace.bounces), 5, 0),
            wipe("Ray offset | none", key!(mistakes.no_ray_offset), false, true),
        ],
        View::Pool => vec![
            wipe("Water | index 1", key!(pool.ior), 1.333, 1.0),
            wipe("Shallow | deep", key!(pool.depth), 0.3, 1.2),
        ],
        View::Wave => vec![
            wipe("Fixed | free edges", key!(wave.edges), Edges::Fixed.into(), Edges::Free.into()),
            wipe("Substeps | none", key!(mistakes.no_substeps), false, true),
        ],
    }
}

/// Switches off the scene's mistakes, and those that only side B makes.
pub fn clear_mistakes(scene: &Scene) -> Vec<Edit> {
    let own = scene.mistakes_made().into_iter().map(|mistake| mistake.switch().to(false));
    let of_b = (scene.compare.set.iter())
        .filter(|(key, value)| key!(mistakes).covers(key) && value.as_bool() == Some(true))
        .map(|(key, _)| Edit::new(key, false).on_side_b());
    own.chain(of_b).collect()
}

/// Off, wipe, difference. With nothing to compare yet, it starts the view's first pair.
pub fn next_comparison(scene: &Scene) -> Vec<Edit> {
    let next = match scene.compare.mode {
        CompareMode::Off if scene.compare.set.is_empty() => {
            return comparisons(scene.view).remove(0).edits;
        }
        CompareMode::Off => CompareMode::Wipe,
        CompareMode::Wipe => CompareMode::Difference,
        CompareMode::Difference => CompareMode::Off,
    };
    vec![key!(compare.mode).to(next)]
}

/// The views that a key matters to.
pub fn views_of(key: &str) -> &'static [View] {
    let is_in = |keys: &[&str]| keys.iter().any(|outer| is_within(key, outer));
    match () {
        _ if is_in(&[&key!(phong.shading), &key!(show.wireframe)]) => &[View::Phong],
        _ if is_in(&[&key!(camera), &key!(sky), &key!(objects)]) => {
            &[View::Phong, View::Trace, View::Pool]
        }
        _ if is_in(&[&key!(lights), &key!(phong), &key!(show), &key!(outside)]) => {
            &[View::Phong, View::Trace]
        }
        _ if key!(trace).covers(key) => &[View::Trace],
        _ if key!(pool).covers(key) => &[View::Pool],
        _ if is_in(&[&key!(wave.view), &key!(wave.camera)]) => &[View::Wave],
        _ if key!(wave).covers(key) => &[View::Wave, View::Pool],
        _ => View::ALL,
    }
}
