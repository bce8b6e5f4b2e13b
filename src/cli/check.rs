//! `raywave check`. Each folder is marked by a process of its own, since a shader that never ends
//! cannot be stopped from within, and can take the driver down with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::args::Check;
use super::{Verdict, note, report};
use crate::formats;
use crate::homework::{self, Mark, Status};

const DIFFERENCE: &str = "check-difference.png";

pub fn run(options: &Check) -> Result<Verdict> {
    for folder in options.folders.iter().chain(&options.against) {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    }
    options.csv.as_deref().map_or(Ok(()), formats::check_writable)?;
    options.diff.as_deref().map_or(Ok(()), formats::make_folder)?;
    let folders: Vec<PathBuf> =
        options.folders.iter().flat_map(|folder| homework::folders_in(folder)).collect();
    let mut marks = Vec::new();
    for (number, folder) in (1..).zip(&folders) {
        if folders.len() > 1 {
            note(format_args!("marking {number} of {}: {}", folders.len(), folder.display()));
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let difference = match &options.diff {
            Some(diffs) => diffs.join(format!("{number:03}-{name}.png")),
            None => folder.join(DIFFERENCE),
        };
        marks.push(mark_apart(folder, &difference, options)?);
    }
    options.csv.as_deref().map_or(Ok(()), |path| write_csv(&marks, path))?;
    let passed = marks.iter().filter(|mark| mark.status == Status::Passed).count();
    report(options.json, &marks, || {
        let total = (marks.len() > 1).then(|| format!("{passed} of {} passed", marks.len()));
        marks.iter().map(describe).chain(total).collect::<Vec<_>>().join("\n")
    })?;
    Ok(if passed == marks.len() { Verdict::Done } else { Verdict::Failed })
}

fn word(status: Status) -> String {
    format!("{status:?}").to_lowercase()
}

fn describe(mark: &Mark) -> String {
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

/// The child's side: a line of JSON before each scene, and one at the end.
pub fn mark_here(folder: &Path, against: Option<&Path>, difference: &Path) -> Result<()> {
    let mut tell = |mark: &Mark| {
        let _ = serde_json::to_string(mark).map(|line| writeln!(std::io::stdout(), "{line}"));
    };
    let mark = homework::mark(folder, against, difference, &mut tell)?;
    tell(&mark);
    Ok(())
}

fn mark_apart(folder: &Path, difference: &Path, options: &Check) -> Result<Mark> {
    let mut child = Command::new(std::env::current_exe()?)
        .args(["mark", "--"])
        .args([folder, difference].into_iter().chain(options.against.as_deref()))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start the process that marks a folder")?;
    let (output, mut errors) =
        child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    let (sender, marks) = mpsc::channel::<Mark>();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        lines
            .filter_map(|line| serde_json::from_str(&line).ok())
            .try_for_each(|mark| sender.send(mark).ok())
    });
    let errors = std::thread::spawn(move || {
        let mut text = String::new();
        errors.read_to_string(&mut text).map(|_| text)
    });

    let mut mark = Mark { folder: folder.display().to_string(), ..Mark::default() };
    let end = loop {
        match marks.recv_timeout(Duration::from_secs(options.timeout)) {
            Ok(newer) => mark = newer,
            Err(end) => break end,
        }
    };
    if end == RecvTimeoutError::Timeout {
        child.kill()?;
    }
    let (exit, scene) = (child.wait()?, mark.scene.clone().unwrap_or_default());
    match mark.status {
        Status::Endless if end == RecvTimeoutError::Timeout => {
            mark.message = format!(
                "\"{scene}\" was not done after {} s; look for a loop that never ends",
                options.timeout
            );
        }
        Status::Endless if exit.code() == Some(2) => {
            let text = errors.join().ok().and_then(Result::ok).unwrap_or_default();
            bail!("{}", text.trim().trim_start_matches("error: "));
        }
        Status::Endless => {
            (mark.status, mark.message) =
                (Status::Broken, format!("the driver crashed on \"{scene}\" ({exit})"));
        }
        _ => {}
    }
    Ok(mark)
}

fn write_csv(marks: &[Mark], path: &Path) -> Result<()> {
    // A spreadsheet would run a folder's name that starts like a formula.
    let as_text = |cell: String| {
        let is_formula =
            cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        if is_formula { format!("'{cell}") } else { cell }
    };
    formats::write_atomically(path, |file| {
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
