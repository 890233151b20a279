//! `levelsmith schema`.

use super::Status;
use super::terminal::say;
use crate::base::Refusal;
use crate::model::Game;

/// The name of the schema of `export --to json`.
const EXPORT: &str = "export";

#[derive(clap::Args)]
pub struct Arguments {
    /// ice or kitchen, or export for the JSON that `export` writes
    #[arg(value_name = "GAME", value_parser = subject)]
    subject: Subject,
    /// The schema of the game's recipe book, not of its levels
    #[arg(long)]
    book: bool,
}

#[derive(Clone, Copy)]
enum Subject {
    Game(&'static dyn Game),
    Export,
}

fn subject(name: &str) -> Result<Subject, String> {
    if name.eq_ignore_ascii_case(EXPORT) {
        return Ok(Subject::Export);
    }
    super::game(name).map(Subject::Game).map_err(|expected| format!("{expected}, or else {EXPORT}"))
}

pub fn run(&Arguments { subject, book }: &Arguments) -> Result<Status, Refusal> {
    let schema = match (subject, book) {
        (Subject::Export, false) => crate::ide::export_schema(),
        (Subject::Export, true) => return Err(format!("{EXPORT} has no book").into()),
        (Subject::Game(game), true) => {
            game.books().ok_or_else(|| format!("{} has no book", game.name()))?.schema().to_json()
        }
        (Subject::Game(game), false) => {
            let missing = || format!("{} files are not YAML, so they have no JSON Schema", game.name());
            game.schema().ok_or_else(missing)?.to_json()
        }
    };
    say(format_args!("{schema:#}"));
    Ok(Status::Fine)
}
