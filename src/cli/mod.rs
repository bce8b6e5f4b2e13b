//! The command line: arguments in, exit status out.

mod args;
mod compare;
mod doctor;
mod explain;
mod info;
mod list;
mod measure;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::capture::{self, FileKind};
use crate::gpu::Gpu;
use crate::stage::Stage;
use crate::views::Studio;
use crate::{formats, window};
use args::{Args, Command, Shot};
use progress::Bar;

/// How a command ended, if it was not with an error.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Done,
    /// A comparison or a check did not pass.
    Failed,
}

/// Exits 0 when done, 1 when a comparison or check failed, and 2 for anything else.
pub fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

/// clap takes a misspelled command for a SOURCE, and then blames the word after it.
fn parse_arguments() -> Args {
    Args::try_parse().unwrap_or_else(|error| {
        let (mut command, first) =
            (Args::command(), std::env::args_os().nth(1).unwrap_or_default());
        let (first, names) =
            (first.to_string_lossy(), command.get_subcommands().map(|command| command.get_name()));
        match crate::scene::nearest(&first, names)
            .filter(|near| (1..=2).contains(&strsim::damerau_levenshtein(near, &first)))
        {
            Some(near) => {
                let message = format!("there is no command `{first}`; did you mean `{near}`?");
                command.error(clap::error::ErrorKind::InvalidSubcommand, message).exit()
            }
            None => error.exit(),
        }
    })
}

/// Writes to standard error. `eprintln!` would panic if that were closed.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Writes a command's result to standard output, as JSON or as text.
fn report(json: bool, value: &impl serde::Serialize, text: impl FnOnce() -> String) -> Result<()> {
    let output = if json { serde_json::to_string_pretty(value)? } else { text() };
    writeln!(std::io::stdout(), "{}", output.trim_end())
        .map_err(|error| anyhow::anyhow!("cannot write the result: {error}"))
}

fn run(args: Args) -> Result<Verdict> {
    match args.command {
        None => window::run(args.window.options()?)?,
        Some(Command::Render { shot, output, samples, motion, table, json }) => {
            let kind = FileKind::of(&output)?;
            formats::check_writable(&output)?;
            let mut stage = headless_stage(&shot, samples)?;
            let mut bar = Bar::default();
            let (animation, progress) =
                (motion.animation(), &mut |task, done| bar.show(task, done));
            match &animation {
                Some(animation) => animation.render(&mut stage, &output, progress)?,
                None => capture::render(&mut stage, &output, table, progress)?,
            }
            let output = match animation.filter(|_| kind != FileKind::Movie) {
                Some(sequence) => {
                    (0..sequence.frames).map(|frame| sequence.numbered(&output, frame)).collect()
                }
                None => vec![output],
            };
            let output: Vec<_> = output.iter().map(|path| path.to_string_lossy()).collect();
            drop(bar);
            let scene = stage.scene();
            note_mistakes(&stage);
            let summary =
                serde_json::json!({"files": output, "view": scene.view, "render": scene.render});
            report(json, &summary, || output.join("\n"))?;
        }
        Some(Command::Explain { shot, pixel, json }) => explain::run(&shot, pixel, json)?,
        Some(Command::Measure { shot, json }) => measure::run(&shot, json)?,
        Some(Command::Compare(options)) => return compare::run(&options),
        Some(Command::Info { model, json }) => info::run(&model, json)?,
        Some(Command::List { json }) => list::run(json)?,
        Some(Command::Doctor { json }) => return doctor::run(json),
    }
    Ok(Verdict::Done)
}

/// A file has no screen to name them on.
fn note_mistakes(stage: &Stage) {
    let made = stage.document().setups().iter().flat_map(|setup| setup.scene.mistakes_made());
    let titles: std::collections::BTreeSet<_> = made.map(|mistake| mistake.title).collect();
    if !titles.is_empty() {
        note(format_args!(
            "note: drawn with deliberate mistakes: {}",
            Vec::from_iter(titles).join("; ")
        ));
    }
    stage
        .tanks()
        .filter_map(|tank| crate::measure::grid_warning(tank.setup()))
        .for_each(|warning| note(format_args!("warning: {warning}")));
}

fn stage_after_steps(shot: &Shot) -> Result<Stage> {
    let (mut stage, mut bar) = (headless_stage(shot, None)?, Bar::default());
    capture::run_steps(&mut stage, &mut |task, done| bar.show(task, done))?;
    Ok(stage)
}

/// The scene is read first, so that a mistake in it is reported even where there is no GL.
fn headless_stage(shot: &Shot, samples: Option<u32>) -> Result<Stage> {
    let (document, shaders) = (shot.document(samples)?, shot.changes.shaders()?);
    Stage::new(&Studio::new(Gpu::headless()?, shaders), document.into())
}
