//! The transformer, the fixes that it finds, and generated levels.

mod archetypes;
mod command;
mod dialogue;
mod editing;
mod goals;
mod level;
mod mend;
mod other_games;
mod presets;
mod quick_fixes;
mod search;
mod tighten;
mod uses;
mod writing;

pub use self::level::Level;
use crate::support::levels::LAKE;

/// Adds a wall to an ice level. There are few ways to, so all of them are tried.
const ONE_WALL: &str = "choose 1 [Ice] -> [Wall]";

/// Has far more outcomes than a test makes candidates.
const FOUR_WALLS: &str = "choose 4 [Ice] -> [Wall] or [Wall] -> []";

/// Moves the player onto a target, which the Sokoban's legend has no character for.
const ONTO_TARGET: &str = "choose 1 [Player][Target No Obstacle] -> [][Target Player]";

fn lake() -> Level {
    Level::ice(LAKE)
}
