//! The games, each in a folder of its own, and the list of them.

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
