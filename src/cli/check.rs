//! `raywave check`. Each submission is marked by a process of its own, since a shader that never ends
//! cannot be stopped from within, and can take the driver down with it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{
    RecvTimeoutError, {self},
};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pollster::FutureExt;

use super::args::Check;
use super::marks::{describe, write_csv, write_gradescope};
use super::output::{Outcome, note, print_result};
use crate::homework::{
    DIFFERENCE, Mark, Marking, Status, {self},
};
use crate::io::{
    Inputs, {self},
};

/// The submissions that one argument stands for. A whole class's archive is unpacked into `scratch`.
fn markings(given: &Path, scratch: &Path, options: &Check) -> Vec<Marking> {
    let unpacked = (homework::is_archive(given)
        && given.is_file()
        && homework::unpack(given, scratch, true).is_ok())
    .then(|| homework::submissions_in(scratch))
    .filter(|found| found.len() > 1);
    let (top, found) = match unpacked {
        Some(found) => (scratch, found),
        None if given.is_dir() => (given, homework::submissions_in(given)),
        None => (given, vec![given.into()]),
    };
    // With one submission, a label further down may be the student's own.
    let class = if found.len() > 1 { homework::top_of_class(top) } else { top.into() };
    let marking = |submission: PathBuf| {
        let within = submission.strip_prefix(top).ok().filter(|within| *within != Path::new(""));
        let name = within.map_or(given.into(), |within| given.join(within));
        // Only a folder that stays has a place for the picture inside it.
        let beside = |path: &Path, tag: &str| path.with_file_name(format!("{tag}.{DIFFERENCE}"));
        let own = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let difference = match top == scratch {
            true => beside(given, &format!("{}.{}", own(given), own(&submission))),
            false if submission.is_dir() => submission.join(DIFFERENCE),
            false => beside(&submission, &own(&submission)),
        };
        Marking {
            class: within.map(|_| class.clone()),
            name: name.display().to_string(),
            against: options.against.clone(),
            difference,
            submission,
        }
    };
    found.into_iter().map(marking).collect()
}

pub fn run(options: &Check) -> Result<Outcome> {
    for path in options.folders.iter().chain(&options.against) {
        ensure!(path.exists(), "there is no folder or file {}", path.display());
    }
    options.diff.as_deref().map_or(Ok(()), io::make_folder)?;
    let scratch = tempfile::tempdir().context("there is no temporary folder")?;
    let (mut markings, inputs) = Inputs::of(|| {
        let each = options.folders.iter().enumerate();
        Vec::from_iter(each.flat_map(|(number, given)| {
            markings(given, &scratch.path().join(number.to_string()), options)
        }))
    });
    let is_same =
        |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    let outputs = [&options.csv, &options.gradescope].map(Option::as_deref);
    // The answers and the pictures may lie among the class's work.
    let ours = || options.against.iter().chain(&options.diff);
    markings.retain(|marking| {
        marking.class.is_none() || !ours().any(|path| is_same(path, &marking.submission))
    });
    for output in outputs.into_iter().flatten() {
        inputs.protect_from(output)?;
        Inputs::at(markings.iter().map(|marking| marking.submission.as_path()))
            .protect_from(output)?;
        io::check_writable(output)?;
    }

    let (mut marks, count) = (Vec::new(), markings.len());
    for (number, mut marking) in (1..).zip(markings) {
        if count > 1 {
            note(format_args!("marking {number} of {count}: {}", marking.name));
        }
        if let Some(diffs) = &options.diff {
            let name = Path::new(&marking.name).file_name().unwrap_or_default().to_string_lossy();
            marking.difference = diffs.join(format!("{number:03}-{name}.png"));
        }
        marks.push(mark_apart(&marking, options)?);
    }
    options.csv.as_deref().map_or(Ok(()), |path| write_csv(&marks, path))?;
    options.gradescope.as_deref().map_or(Ok(()), |path| write_gradescope(&marks, path))?;
    let passed = marks.iter().filter(|mark| mark.status == Status::Passed).count();
    print_result(options.json, &marks, || {
        let total = (marks.len() > 1).then(|| format!("{passed} of {} passed", marks.len()));
        marks.iter().map(describe).chain(total).collect::<Vec<_>>().join("\n")
    })?;
    Ok(if passed == marks.len() { Outcome::Done } else { Outcome::Failed })
}

/// The child's side: a line of JSON before each scene, and one at the end.
pub fn mark_here(marking: &Marking) -> Result<()> {
    let mut notify = |mark: &Mark| {
        let _ = serde_json::to_string(mark).map(|line| writeln!(std::io::stdout(), "{line}"));
    };
    let mark = homework::mark(marking, &mut notify).block_on()?;
    notify(&mark);
    Ok(())
}

fn mark_apart(marking: &Marking, options: &Check) -> Result<Mark> {
    let option =
        |name: &str, path: &PathBuf| OsString::from_iter([name.as_ref(), path.as_os_str()]);
    let mut child = Command::new(std::env::current_exe()?)
        .arg("mark")
        .args(marking.against.iter().map(|path| option("--against=", path)))
        .args(marking.class.iter().map(|path| option("--class=", path)))
        .arg("--")
        .args([&marking.submission, Path::new(&marking.name), &marking.difference])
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

    let mut mark = Mark { folder: marking.name.clone(), ..Mark::default() };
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
        // The marker has itself found a loop that never ends.
        _ if exit.success() => {}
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
