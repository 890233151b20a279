//! The language in which designers write their own rules for varying a level.
//!
//! The words `choose`, `option` and `or` come from PuzzleScript+MIS.

mod editing;
mod lower;
mod reader;
mod rewriting;
mod script;
#[cfg(test)]
mod tests;
mod words;

pub use self::reader::ParsedScript;
pub use self::rewriting::{TooSlow, run};
pub use self::script::Script;

use crate::base::declare_lint;

declare_lint! {
    /// A transform rule is not `[or] [choose N] [option P] [directions] brackets -> brackets`, or does not say which
    /// object it places.
    TRANSFORM_SYNTAX: LoadError;

    /// A transform rule names an object that its level's game lacks.
    TRANSFORM_NAME: LoadError;

    /// `choose` draws more than 10,000 times, or a transform rule has more than 256 cells.
    TRANSFORM_LIMIT: LoadError;

    /// A transform rule can put an object where the player is.
    ///
    /// Such a variant has no player and is thrown away, which wastes time. Add `No Obstacle` to the cell.
    PLAYER_OVERWRITTEN: Warning;
}
