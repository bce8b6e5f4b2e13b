//! `raywave compare`.

use anyhow::Result;
use serde_json::json;

use super::args::Compare;
use super::output::{Outcome, print_result};
use crate::io::{
    Array, Comparison, FileKind, Inputs, {self},
};

pub fn run(options: &Compare) -> Result<Outcome> {
    let Compare { a, b, tolerance, allow, diff, json } = options;
    let diff_kind = diff.as_deref().map(FileKind::of).transpose()?;
    diff.iter().try_for_each(|diff| Inputs::at([a.as_path(), b]).protect_from(diff))?;
    let differences = match io::compare(a, b)? {
        Comparison::Compared(differences) => differences,
        Comparison::OtherSize(size_a, size_b) => {
            let text = || {
                format!(
                    "different sizes: {} is {size_a} and {} is {size_b}",
                    a.display(),
                    b.display()
                )
            };
            print_result(*json, &json!({"match": false, "sizes": [size_a, size_b]}), text)?;
            return Ok(Outcome::Failed);
        }
    };
    let by_pixel = &differences.by_pixel;
    match diff.as_ref().zip(diff_kind) {
        Some((path, FileKind::Png)) => differences.picture(*tolerance).write(path)?,
        Some((path, FileKind::Npy)) => Array::new(
            by_pixel.shape().to_vec(),
            by_pixel.values().iter().map(|&apart| apart as f32).collect(),
        )
        .write(path)?,
        Some(_) => anyhow::bail!("--diff takes a .png or .npy file"),
        None => {}
    }

    let (pixels, past, nan) =
        (by_pixel.values().len(), differences.count_past(*tolerance), differences.count_nan());
    let (largest, [x, y]) = differences.worst().unwrap_or_default();
    let matches = past <= *allow && nan == 0;
    let summary = json!({"match": matches, "pixels": pixels, "past_tolerance": past, "nan": nan, "largest": largest, "at": [x, y]});
    print_result(*json, &summary, || match (nan, largest) {
        (1.., _) => format!("different: {nan} of {pixels} pixels are NaN, the first at {x},{y}"),
        (_, 0.0) => format!("match: all {pixels} pixels are equal"),
        _ => format!(
            "{}: {past} of {pixels} pixels differ by more than {tolerance} ({allow} allowed); the most is {}, at {x},{y}",
            if matches { "match" } else { "different" },
            largest as f32,
        ),
    })?;
    Ok(if matches { Outcome::Done } else { Outcome::Failed })
}
