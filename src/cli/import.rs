//! `levelsmith import`.

use std::path::PathBuf;

use super::Status;
use super::paths::{absolute, shown};
use super::terminal::{DOUBTFUL, GOOD, remark, say};
use crate::base::words::{printable, quoted};
use crate::base::{Refusal, Source};
use crate::games::{GAMES, recognise};
use crate::model::Input;
use crate::workspace::disk;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level in the JSON of Ice Puzzle's tools
    #[arg(value_name = "IN.json")]
    input: PathBuf,
    /// The file to write, which must not exist
    #[arg(value_name = "OUT.ice.yaml")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let (input, output) = (absolute(&arguments.input), absolute(&arguments.output));
    let about_input = |problem: &str| format!("{}: {problem}", shown(&input));
    let json = disk::read(&input).map_err(|unreadable| about_input(&unreadable.cause))?.source;
    let (game, imported) =
        GAMES.iter().find_map(|game| Some((game, game.import(json.text())?))).ok_or("no game can import this")?;
    let mut imported = imported.map_err(|problem| about_input(&problem.to_string()))?;
    if recognise(&Input::new(Source::new(&output, &imported.text))).is_none() {
        imported.text.insert_str(0, &format!("game: {}\n", game.name()));
    }
    disk::create(&output, &imported.text).map_err(|error| super::unwritable(&output, &error))?;
    for key in &imported.skipped {
        remark(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: the key {} is unknown, and was not imported", quoted(key)));
    }
    say(format_args!("{GOOD}wrote{GOOD:#} {}", printable(&shown(&output))));
    Ok(Status::Fine)
}
