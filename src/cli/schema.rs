//! `levelsmith schema`.

use super::Status;
use super::terminal::say;
use crate::base::Refusal;
use crate::model::Game;

#[derive(clap::Args)]
pub struct Arguments {
    /// ice or kitchen
    #[arg(value_parser = super::game)]
    game: &'static dyn Game,
    /// The schema of the game's recipe book, not of its levels
    #[arg(long)]
    book: bool,
}

pub fn run(&Arguments { game, book }: &Arguments) -> Result<Status, Refusal> {
    let schema = if book {
        game.books().ok_or_else(|| format!("{} has no book", game.name()))?.schema()
    } else {
        game.schema().ok_or_else(|| format!("{} files are not YAML, so they have no JSON Schema", game.name()))?
    };
    say(format_args!("{:#}", schema.to_json()));
    Ok(Status::Fine)
}
