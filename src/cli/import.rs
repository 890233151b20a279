//! `levelsmith import`.

use std::path::PathBuf;

use super::Status;
use super::paths::{absolute, shown};
use super::terminal::{GOOD, say, warn};
use crate::base::Refusal;
use crate::base::words::{count, printable};
use crate::ide::{self, Imported};
use crate::model::ImportRequest;
use crate::workspace::{disk, write};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Sokoban collection, a Tiled map, a bare grid of characters, or Ice Puzzle's JSON
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, which must not exist: NAME.puzzlescript for Sokoban, and otherwise NAME.ice.yaml
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Leave out a collection's broken levels, in place of refusing it
    #[arg(long)]
    skip_broken: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let (path, output) = (absolute(&arguments.input), absolute(&arguments.output));
    let about_input = |problem: &dyn std::fmt::Display| format!("{}: {problem}", shown(&path));
    let input = disk::read(&path).map_err(|unreadable| about_input(&unreadable.cause))?;
    let read_beside = |name: &str| {
        let beside = disk::read(&path.parent().unwrap_or(&path).join(name)).map_err(|unreadable| unreadable.cause)?;
        Ok(beside.source.text().to_owned())
    };
    let request = ImportRequest { input: &input, skips_broken: arguments.skip_broken, read_beside: &read_beside };
    let Imported { converted, levels, .. } = ide::import(&request, &output).map_err(|problem| about_input(&problem))?;
    write::create(&output, &converted.text).map_err(|error| super::unwritable(&output, &error))?;
    converted.warnings.iter().for_each(|warning| warn(&about_input(warning)));
    let size = if levels > 1 { format!(", with {}", count(levels, "level")) } else { String::new() };
    say(format_args!("{GOOD}wrote{GOOD:#} {}{size}", printable(&shown(&output))));
    Ok(Status::Fine)
}
