//! Ice levels on their way in from other programs' formats, and out to them.

mod bare_grid;
mod builder;
mod ice_puzzle;
mod puzzlescript;
mod tiled;

use serde_json::{Map, Value, json};

pub use self::tiled::tile_map;
use crate::base::Refusal;
use crate::games::ice::syntax::difficulty::Difficulty;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::model::{ExportedLevel, Exporter, GameFormat, Importer, entries};

/// Of two that fit a text equally well, the first gets it.
pub const IMPORTERS: &[Importer] = &[tiled::IMPORTER, bare_grid::IMPORTER, ice_puzzle::IMPORTER];

pub fn exporter(format: GameFormat) -> Option<Exporter> {
    match format {
        GameFormat::PuzzleScript => Some(Exporter::All(puzzlescript::write)),
        GameFormat::IcePuzzle => Some(Exporter::Each(ice_puzzle::write)),
        GameFormat::Xsb => None,
    }
}

pub fn properties(file: &IceFile) -> Map<String, Value> {
    let warps = file
        .level()
        .iter()
        .flat_map(|level| &level.warps)
        .map(|ends| ends.map(|end| [end.x, end.y]))
        .collect::<Vec<_>>();
    entries(json!({
        "author": file.tree.text_of("author"),
        "notes": file.tree.text_of("notes"),
        "difficulty": file.difficulty.map(Difficulty::name),
        "health": file.health,
        "warps": warps,
    }))
}

fn playable<'a>(exported: &ExportedLevel<'a>) -> Result<(&'a IceFile, &'a IceLevel), Refusal> {
    let file: &IceFile = exported.document.syntax().downcast_ref().ok_or("this is no ice level")?;
    Ok((file, file.level().ok_or("the level cannot be played")?))
}
