//! The games, each in a folder of its own, and the list of them.
//!
//! `docs/architecture.md` says how to add a game. Some methods of the traits do nothing by default, so a new game must
//! remember to override them. Levels need `Document::level_count` and `Document::level`. Solving needs `Level::puzzle`,
//! and suggestions need `Level::mutator`. Lenses need `Level::lens_range`, and findings about a verdict need
//! `Level::solver_findings`. Writing par or a solution needs `Level::solution_edits`, and quick fixes that change cells
//! need `Level::can_mend`. Other formats need `Game::importers`, `Game::exporter` and `Level::tile_map`. The MCP server
//! needs `Game::handbook`.
//!
//! A person plays with the keys of `model::Key`, which include four directions, action and wait.

#[cfg(test)]
mod fixture;
mod ice;
mod kitchen;
mod puzzlescript;
mod script_text;
mod tile_styles;
mod transform_file;

pub use tile_styles::TILE_STYLES;
pub use transform_file::EXTENSION as TRANSFORM_EXTENSION;

use crate::model::{Game, Input};

/// The first game that claims a file gets it.
pub static GAMES: &[&dyn Game] =
    &[&ice::Ice, &kitchen::Kitchen, &puzzlescript::PuzzleScript, &transform_file::Transform];

pub fn game_named(name: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.name().eq_ignore_ascii_case(name))
}

pub fn recognise(input: &Input) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.claims(input))
}
