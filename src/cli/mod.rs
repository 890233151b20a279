//! The command line. This is the only code that prints.

mod analyse;
mod campaign;
mod debug;
mod drawing;
mod explain;
mod export;
mod fmt;
mod import;
mod new;
mod paths;
mod play;
mod playthrough;
mod report;
mod schema;
mod screen;
mod selection;
mod show;
mod solve;
mod suggestions;
mod svg;
mod terminal;
mod transform;
mod validate;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::Refusal;
use crate::base::words::list;
use crate::games::{GAMES, game_named};
use crate::model::Game;

/// Checks and solves game levels, in your editor and in CI.
#[derive(Parser)]
#[command(name = "levelsmith", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the language server, for an editor
    Lsp {
        /// Talk on standard input and output, which is also the default
        #[arg(long)]
        stdio: bool,
        /// Exit when the process with this id does
        #[arg(long = "clientProcessId", value_name = "ID")]
        client_process_id: Option<u32>,
    },
    /// Serve the Model Context Protocol on standard input and output, for other programs
    Mcp,
    /// Check files and folders against every rule
    #[command(visible_alias = "check")]
    Validate(validate::Arguments),
    /// Find the shortest solution of each level
    Solve(solve::Arguments),
    /// Find what each level needs, what it could do without, and how hard it is
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Play a level in the terminal, or replay some moves
    Play(play::Arguments),
    /// Show a level with its figures
    Show(show::Arguments),
    /// List the campaign in order
    List(campaign::Arguments),
    /// Print the campaign's difficulty curve
    Axes(campaign::Arguments),
    /// Write a new level
    New(new::Arguments),
    /// Vary a level by rules or a preset, and show the best variants
    Transform(transform::Arguments),
    /// Tidy ice levels, keeping their comments
    Fmt(fmt::Arguments),
    /// Make a game or a level of a Sokoban collection, a Tiled map, a bare grid or Ice Puzzle's JSON
    Import(import::Arguments),
    /// Write levels for a game engine, Tiled, PuzzleScript, Ice Puzzle or a Sokoban program
    Export(export::Arguments),
    /// Print a rule's page
    Explain(explain::Arguments),
    /// Print a format's JSON Schema
    Schema(schema::Arguments),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// How a command ended, from best to worst. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Broken = 1,
    NoVerdict = 2,
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(if error.use_stderr() { Status::NoVerdict } else { Status::Fine } as u8);
        }
    };
    let result = match command {
        Command::Lsp { client_process_id, .. } => serve(client_process_id),
        Command::Mcp => crate::mcp::serve().map(|()| Status::Fine),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Analyse(arguments) => analyse::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::List(arguments) => campaign::list(&arguments),
        Command::Axes(arguments) => campaign::axes(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Transform(arguments) => transform::run(&arguments),
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Schema(arguments) => schema::run(&arguments),
        Command::Completions { shell } => Ok(print_completions(shell)),
        Command::Explain(arguments) => explain::run(&arguments),
    };
    ExitCode::from(result.unwrap_or_else(|refusal| terminal::refuse(&refusal)) as u8)
}

fn serve(editor_process: Option<u32>) -> Result<Status, Refusal> {
    let was_shut_down =
        crate::lsp::serve(editor_process).map_err(|error| format!("the server cannot start: {error}"))?;
    Ok(if was_shut_down { Status::Fine } else { Status::Broken })
}

fn print_completions(shell: clap_complete::Shell) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "levelsmith", &mut script);
    terminal::say(String::from_utf8_lossy(&script).trim_end());
    Status::Fine
}

fn unwritable(path: &std::path::Path, error: &std::io::Error) -> Refusal {
    match error.kind() {
        std::io::ErrorKind::AlreadyExists => format!("{} exists already, and is never overwritten", paths::shown(path)),
        _ => format!("{} cannot be written: {}", paths::shown(path), crate::workspace::disk::describe(error)),
    }
    .into()
}

fn seconds(text: &str) -> Result<std::time::Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| std::time::Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, 0 or more".to_owned())
}

fn game(name: &str) -> Result<&'static dyn Game, String> {
    game_named(name).ok_or_else(|| format!("expected {}", list(GAMES.iter().map(|game| game.name()), "or")))
}
