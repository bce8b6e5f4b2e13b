//! The command line: arguments in, exit status out.

mod args;
mod bench;
mod check;
mod compare;
mod doctor;
mod explain;
mod info;
mod list;
mod marks;
mod measure;
mod new;
mod progress;
mod render;
mod source;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::homework::Marking;
use crate::stage::Stage;
use crate::{capture, formats, window};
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
    let Some(command) = args.command else {
        return window::run(args.window.options()?).map(|()| Verdict::Done);
    };
    // Where no handler can be set, an interrupt still ends the program, but may leave a hidden file.
    let _ = ctrlc::set_handler(|| {
        note("error: interrupted; no unfinished file was kept");
        formats::abandon_files_and_exit(2)
    });
    match command {
        Command::Render(options) => render::run(options)?,
        Command::Export(options) => render::export(options)?,
        Command::Explain { shot, pixel, json } => explain::run(&shot, pixel, json)?,
        Command::Measure { shot, json } => measure::run(&shot, json)?,
        Command::Compare(options) => return compare::run(&options),
        Command::Info { model, json } => info::run(&model, json)?,
        Command::New { source, folder, changes, json } => {
            new::run(&source, &folder, &changes, json)?
        }
        Command::Check(options) => return check::run(&options),
        Command::Mark { submission, name, difference, against, class } => {
            check::mark_here(&Marking { submission, name, against, class, difference })?
        }
        Command::Bench(options) => bench::run(options)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "raywave", &mut script);
            report(false, &(), || String::from_utf8_lossy(&script).into())?;
        }
        Command::List { json } => list::run(json)?,
        Command::Doctor { json } => return doctor::run(json),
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
    let (mut stage, mut bar) = (shot.stage(None)?, Bar::default());
    capture::run_steps(&mut stage, &mut |task, done| bar.show(task, done))?;
    Ok(stage)
}
