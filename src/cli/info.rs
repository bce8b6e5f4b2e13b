//! `raywave info`.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::output::{note, print_result};
use crate::core::short;
use crate::io::{Material, Model};

pub fn run(path: &Path, json: bool) -> Result<()> {
    let model = Model::read(path)?;
    model.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let (facts, materials) = (&model.facts, &model.materials[1..]);
    let summary = json!({"triangles": facts.triangles, "bounds": facts.bounds, "area": facts.area, "materials": materials, "warnings": model.warnings});
    print_result(json, &summary, || {
        let [low, high] = facts.bounds.map(|corner| corner.map(|along| along as f32));
        let lines = [
            format!("Triangles  {}", facts.triangles),
            format!("Bounds     {low:?} to {high:?}"),
            format!("Area       {}", facts.area as f32),
            format!("Materials  {}", materials.len()),
        ];
        lines
            .into_iter()
            .chain(materials.iter().map(|material| describe(material, &model)))
            .collect::<Vec<_>>()
            .join("\n")
    })
}

fn describe(material: &Material, model: &Model) -> String {
    let rgb = |color: [f32; 3]| color.map(|part| short(part.into())).join(" ");
    let parts = [
        material.color.map(|color| format!("colour {}", rgb(color))),
        material
            .color_texture
            .map(|texture| &model.images[texture.image])
            .map(|image| format!("texture {}x{}", image.width(), image.height())),
        (material.emission != [0.0; 3]).then(|| format!("emission {}", rgb(material.emission))),
        material.finish.map(|[mirror, glass, ior]| {
            if glass > 0.0 {
                format!("glass {glass}, index {ior}")
            } else {
                format!("mirror {mirror}")
            }
        }),
    ];
    format!("  {:?}: {}", material.name, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
