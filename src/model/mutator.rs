//! What the transformer needs from a game to make variants of a level.

use super::{LevelGrid, Outcome, Puzzle, Vocabulary};
use crate::base::{Board, Refusal, TextEdit};

/// Converts between a level's text, a [`LevelGrid`] that rules can rewrite, and a [`Puzzle`] that can be solved.
pub trait Mutator: Send + Sync {
    fn vocabulary(&self) -> &Vocabulary;

    /// The level as it is written.
    fn original(&self) -> &LevelGrid;

    /// The puzzle of a variant, or `None` if the variant is not a valid level.
    fn puzzle(&self, grid: &LevelGrid) -> Option<Box<dyn Puzzle>>;

    /// Counts the design warnings of a solved variant, given its reviewed outcome.
    fn count_warnings(&self, grid: &LevelGrid, outcome: &Outcome) -> Option<usize>;

    /// The scripts of a preset, for this game. A later one runs only if the earlier ones found too few results.
    fn preset_scripts(&self, preset: Preset) -> Vec<String>;

    /// The transform rules that the level's own file holds.
    fn embedded_rules(&self) -> Option<&str> {
        None
    }

    /// Writes a variant in the level's format, or says why the format cannot hold it.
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

/// A ready-made kind of change, which each game writes as transform rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Repair,
    Polish,
    Harder,
    Simplify,
    Shuffle,
    Inspire,
    Backward,
}

impl Preset {
    pub const ALL: [Self; 7] =
        [Self::Repair, Self::Polish, Self::Harder, Self::Simplify, Self::Shuffle, Self::Inspire, Self::Backward];

    pub fn name(self) -> &'static str {
        ["repair", "polish", "harder", "simplify", "shuffle", "inspire", "backward"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Repair => "make it winnable with the fewest changes",
            Self::Polish => "find the hardest place to start",
            Self::Harder => "raise the effort",
            Self::Simplify => "remove what changes nothing",
            Self::Shuffle => "move the pieces about",
            Self::Inspire => "furnish the room afresh",
            Self::Backward => "pull the crates off their targets",
        }
    }
}
