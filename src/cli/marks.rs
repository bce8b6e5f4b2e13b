//! A class's marks as text, as CSV, and for Gradescope.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::homework::{Mark, Status};
use crate::io;

fn word(status: Status) -> String {
    format!("{status:?}").to_lowercase()
}

pub fn describe(mark: &Mark) -> String {
    let exercise = mark.exercise.as_deref().unwrap_or("all shaders");
    let picture = mark
        .difference
        .iter()
        .map(|path| format!("the right picture, yours and their difference: {path}"));
    let lines = mark.message.lines().map(String::from).chain(picture);
    lines.fold(format!("{:8}{} ({exercise})", word(mark.status), mark.folder), |text, line| {
        format!("{text}\n        {line}")
    })
}

pub fn write_csv(marks: &[Mark], path: &Path) -> Result<()> {
    // A spreadsheet would run a folder's name that starts like a formula.
    let as_text = |cell: String| {
        let is_formula =
            cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        if is_formula { format!("'{cell}") } else { cell }
    };
    io::write_atomically(path, |file| {
        let mut rows = csv::Writer::from_writer(file);
        rows.write_record([
            "folder",
            "exercise",
            "status",
            "scene",
            "x",
            "y",
            "what",
            "expected",
            "found",
            "message",
            "difference",
        ])?;
        for mark in marks.iter().cloned() {
            let [x, y] = [0, 1].map(|axis| mark.pixel.map(|pixel| pixel[axis].to_string()));
            let cells = [
                Some(mark.folder),
                mark.exercise,
                Some(word(mark.status)),
                mark.scene,
                x,
                y,
                mark.what,
                mark.expected,
                mark.found,
                Some(mark.message),
                mark.difference,
            ];
            rows.write_record(cells.map(|cell| as_text(cell.unwrap_or_default())))?;
        }
        Ok(rows.flush()?)
    })
}

/// Each submission is one test, worth one point.
pub fn write_gradescope(marks: &[Mark], path: &Path) -> Result<()> {
    let score = |mark: &Mark| u32::from(mark.status == Status::Passed);
    let test = |mark: &Mark| {
        let status = if mark.status == Status::Passed { "passed" } else { "failed" };
        let output = format!("{}: {}", word(mark.status), mark.message);
        json!({"name": mark.folder, "score": score(mark), "max_score": 1, "status": status, "output": output})
    };
    let results = json!({"score": marks.iter().map(score).sum::<u32>(), "tests": Vec::from_iter(marks.iter().map(test))});
    io::write_bytes(path, &serde_json::to_vec_pretty(&results)?)
}
