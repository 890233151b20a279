//! What a game needs and gives when its levels come from other programs' formats, or go into them.

use super::{Context, Document, Input, Level, Shape, Solution};
use crate::base::Refusal;
use crate::tiled;

/// The words before the checksum in a file that `export` wrote.
pub const EXPORT_MARK: &str = "levelsmith export ";

/// A format that becomes a file of one game.
pub struct Importer {
    /// What a sentence calls a file of it, such as "a Tiled map".
    pub name: &'static str,
    pub recognise: fn(&Input) -> Likeness,
    pub read: fn(&ImportRequest<'_>) -> Result<Converted, Refusal>,
}

/// How much a text looks like a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// It may be a damaged file of this format, or a file of another.
    Possible,
    Certain,
}

pub struct ImportRequest<'a> {
    pub input: &'a Input,
    /// Whether a collection's broken levels are left out. Otherwise the first of them refuses it all.
    pub skips_broken: bool,
    /// Gives the text of a file that the input names by a relative path.
    pub read_beside: &'a dyn Fn(&str) -> Result<String, Refusal>,
}

/// The text that an import or an export made.
#[derive(Default)]
pub struct Converted {
    pub text: String,
    /// What was left out, changed or guessed.
    pub warnings: Vec<String>,
}

/// A format that only some games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameFormat {
    PuzzleScript,
    IcePuzzle,
    Xsb,
}

/// How a game writes its levels in one of those formats.
pub enum Exporter {
    /// Writes one file for each level.
    Each(fn(&ExportedLevel<'_>) -> Result<Converted, Refusal>),
    /// Writes one file for all the levels, given a title for them.
    All(fn(&[ExportedLevel<'_>], &str) -> Result<Converted, Refusal>),
}

/// A level without errors, and what is known of its solution.
pub struct ExportedLevel<'a> {
    pub document: &'a dyn Document,
    pub index: usize,
    pub context: &'a Context,
    /// Moves that win: those in its file if they do, and otherwise the solver's.
    pub moves: Option<String>,
}

impl ExportedLevel<'_> {
    pub fn level(&self) -> &dyn Level {
        self.document.level(self.index)
    }

    /// The length of the shortest solution, if that is proven.
    pub fn shortest(&self) -> Option<usize> {
        self.context.outcome(self.index)?.solution().filter(|solution| solution.is_shortest).map(Solution::length)
    }
}

/// A level as a Tiled map.
pub struct TileMap {
    pub map: tiled::Map,
    /// How each tile of its one tileset is drawn. It is the same for all levels of a game.
    pub art: Vec<Vec<Shape>>,
}
