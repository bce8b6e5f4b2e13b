//! `raywave list`.

use anyhow::Result;
use serde_json::json;

use crate::scene::presets::{self, Preset};

pub fn run(json: bool) -> Result<()> {
    let presets = presets::all();
    let description = |preset: &Preset| preset.document.scene().description.clone();
    let entry = |preset: &Preset| json!({"name": preset.name, "kind": "preset", "view": preset.view(), "description": description(preset)});
    let width = presets.iter().map(|preset| preset.name.len()).max().unwrap_or(0);
    let line = |preset: &Preset| {
        format!("{:width$}  {:5}  {}\n", preset.name, preset.view().word(), description(preset))
    };
    super::report(json, &presets.iter().map(entry).collect::<Vec<_>>(), || {
        presets.iter().map(line).collect()
    })
}
