//! From the arguments to the command that they name.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use super::args::{Args, Command};
use super::output::{Outcome, note, print_result};
use super::{
    assign, bench, check, compare, doctor, explain, info, list, mark_process, measure, new, render,
    sweep,
};
use crate::platform;

/// Exits 0 when done, 1 when a comparison or check failed, and 2 for anything else.
pub fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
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
        match crate::core::nearest(&first, names)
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

fn run(args: Args) -> Result<Outcome> {
    let Some(command) = args.command else {
        return platform::run(args.window.options()?).map(|()| Outcome::Done);
    };
    // Where no handler can be set, an interrupt still ends the program, but may leave a hidden file.
    let _ = ctrlc::set_handler(|| {
        note("error: interrupted; no unfinished file was kept");
        platform::abandon_files_and_exit(2)
    });
    match command {
        Command::Render(options) => render::run(options)?,
        Command::Export(options) => render::export(options)?,
        Command::Explain { shot, pixel, json } => explain::run(&shot, pixel, json)?,
        Command::Measure { shot, json } => measure::run(&shot, json)?,
        Command::Sweep(options) => sweep::run(options)?,
        Command::Compare(options) => return compare::run(&options),
        Command::Info { model, json } => info::run(&model, json)?,
        Command::New { source, folder, all_shaders, seed, changes, json } => {
            new::run(&source, &folder, all_shaders, seed.as_deref(), &changes, json)?
        }
        Command::Assign(options) => assign::run(&options)?,
        Command::Check(options) => return check::run(&options),
        Command::Mark => mark_process::mark_here()?,
        Command::Bench(options) => bench::run(options)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "raywave", &mut script);
            print_result(false, &(), || String::from_utf8_lossy(&script).into())?;
        }
        Command::List { json } => list::run(json)?,
        Command::Doctor { report, json } => return doctor::run(report, json),
    }
    Ok(Outcome::Done)
}
