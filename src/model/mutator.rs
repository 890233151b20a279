//! What the transformer needs from a game to make variants of a level.

use std::ops::RangeInclusive;

use super::{Event, LevelGrid, Mechanic, ObjectRoles, Outcome, Puzzle, Request, Vocabulary};
use crate::base::{Board, Finding, Refusal, TextEdit};

/// Converts between a level's text, a [`LevelGrid`] that rules can rewrite, and a [`Puzzle`] that can be solved.
pub trait Mutator: Send + Sync {
    fn vocabulary(&self) -> &Vocabulary;

    /// The level as it is written.
    fn original(&self) -> &LevelGrid;

    /// The puzzle of a variant, or `None` if the variant is not a valid level.
    fn puzzle(&self, grid: &LevelGrid) -> Option<Box<dyn Puzzle>>;

    /// Solves a variant, and returns its findings too. Those about par and the written solution are left out, since a
    /// suggestion writes both anew. Absent if the variant is not a valid level.
    fn review(&self, grid: &LevelGrid, request: &Request<'_>) -> Option<(Outcome, Vec<Finding>)>;

    /// What the objects do. The supplies include what the level would need for the `wanted` events to happen.
    fn object_roles(&self, wanted: &[Event]) -> ObjectRoles;

    /// All that a level can be said to need or avoid.
    fn claimable(&self) -> Vec<Mechanic>;

    /// The lengths that the level's declared difficulty allows its shortest solution, if it declares one.
    fn declared_lengths(&self) -> Option<RangeInclusive<usize>> {
        None
    }

    /// The transform rules that the level's own file holds.
    fn embedded_rules(&self) -> Option<&str> {
        None
    }

    /// Writes a variant of the level's own size in its format, or says why the format cannot hold it.
    fn write(&self, grid: &LevelGrid) -> Result<GridText, Refusal>;
}

/// A variant as text.
pub struct GridText {
    pub rows: Vec<String>,
    /// The edits that turn the level into this variant.
    pub edits: Vec<TextEdit>,
    /// The characters that the edits add to the legend, with their meanings.
    pub legend: Vec<(char, String)>,
    /// The variant's board, for drawing.
    pub board: Board,
}
