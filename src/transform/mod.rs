//! Varies a level, solves each variant, and keeps the best. It knows no particular game, and works through each game's
//! [`crate::model::Mutator`].
//!
//! A *variant* comes from the designer's rules (`language/`), or from a [`Preset`], which changes the level's
//! [`parts::Parts`]. It is judged against the run's [`goals::Goals`], and the best are kept in a [`ranking::Ranking`].
//!
//! One of three searches makes the variants. `sample.rs` draws at random, `fewest.rs` goes best first through small
//! changes, and `tighten.rs` takes every step that passes. `evaluate/` judges each variant, cheap checks first.
//!
//! The idea comes from PuzzleScript+MIS.

mod budget;
mod change;
mod chooser;
mod describe;
mod effort;
mod enclosure;
mod evaluate;
mod failure;
mod fewest;
mod generate;
mod goals;
mod language;
mod options;
mod original;
mod parts;
mod preset;
mod ranking;
mod result;
mod run;
mod sample;
mod score;
mod tighten;
mod variations;

pub use self::generate::generate;
pub use self::language::{PLAYER_OVERWRITTEN, ParsedScript, Script, TRANSFORM_LIMIT, TRANSFORM_NAME, TRANSFORM_SYNTAX};
pub use self::options::{GenerateOptions, Method, Rank};
pub use self::preset::Preset;
pub use self::result::{Counts, FailureCount, GenerateResult, Suggestion};
pub use self::run::Run;
