//! Varies a level by random rules, solves each variant, and keeps the best. It knows no particular game, and works
//! through each game's [`crate::model::Mutator`].
//!
//! The idea and the words `choose`, `option` and `or` come from PuzzleScript+MIS.

mod chooser;
mod editing;
mod evaluate;
mod generate;
mod lower;
mod preset;
mod reader;
mod rewriting;
mod script;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::generate::generate;

pub use self::reader::ParsedScript;
pub use self::script::Script;

use self::evaluate::Metrics;
use crate::base::words::{count, thousands};
use crate::base::{Pos, declare_lint};
use crate::model::{LevelGrid, Symmetry};
use crate::search::Limits;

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

/// How to make variants, and which of them to keep.
pub struct GenerateOptions {
    pub scripts: Vec<Script>,
    pub rank: Rank,
    /// The lengths that the shortest solution may have.
    pub lengths: RangeInclusive<usize>,
    pub min_effort: usize,
    pub is_unique: bool,
    pub region: Region,
    pub symmetry: Option<Symmetry>,
    /// Whether later candidates are made from the best variants so far, and not only from the original.
    pub evolves: bool,
    pub seed: u64,
    pub candidates: usize,
    /// How many results to keep, which is at least 1.
    pub top: usize,
    /// The limits on the search of each candidate, and the deadline of the whole run.
    pub limits: Limits,
}

impl GenerateOptions {
    pub const CANDIDATES: usize = 20_000;

    pub fn new(scripts: Vec<Script>, limits: Limits) -> Self {
        Self {
            scripts,
            rank: Rank::Effort,
            lengths: 0..=usize::MAX,
            min_effort: 0,
            is_unique: false,
            region: Region::EVERYWHERE,
            symmetry: None,
            evolves: false,
            seed: 0,
            candidates: Self::CANDIDATES,
            top: 4,
            limits,
        }
    }
}

/// What makes one variant better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Effort,
    Length,
    /// How hard people are likely to find it.
    Challenge,
    /// The fewest design warnings.
    Quality,
    FewestChanges,
    MostChanges,
}

/// A rectangle of cells, which includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub first: Pos,
    pub last: Pos,
}

impl Region {
    pub const EVERYWHERE: Self = Self { first: Pos { x: 0, y: 0 }, last: Pos { x: usize::MAX, y: usize::MAX } };

    pub fn between(a: Pos, b: Pos) -> Self {
        Self { first: Pos::new(a.x.min(b.x), a.y.min(b.y)), last: Pos::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The intersection of the two regions, or `self` if they do not overlap.
    pub fn within(self, other: Self) -> Self {
        let first = Pos::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y));
        let both = Self { first, last: Pos::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y)) };
        if both.contains(first) { both } else { self }
    }

    pub fn contains(self, Pos { x, y }: Pos) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }
}

pub struct GenerateResult {
    pub counts: Counts,
    /// Whether the rules can give nothing new: every way was tried, or a long run of draws all repeated earlier ones.
    pub is_exhausted: bool,
    /// The length and effort of the level as it is, if it is solved.
    pub original: Option<(usize, usize)>,
    /// The suggestions, with the best one first.
    pub results: Vec<Suggestion>,
}

pub struct Suggestion {
    pub grid: LevelGrid,
    pub metrics: Metrics,
    pub moves: String,
    pub is_shortest: bool,
}

/// How many candidates were made, and what became of them. `distinct` counts the new, playable candidates, and is the
/// sum of the three verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub generated: usize,
    pub distinct: usize,
    pub solved: usize,
    pub unsolvable: usize,
    pub unknown: usize,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [generated, distinct, solved, unsolvable, unknown] =
            [self.generated, self.distinct, self.solved, self.unsolvable, self.unknown]
                .map(|count| thousands(count as u64));
        write!(
            f,
            "{generated} made · {distinct} distinct · {solved} solved · {unsolvable} unsolvable · {unknown} unknown"
        )
    }
}

impl fmt::Display for GenerateResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.counts {
            Counts { distinct: 0, .. } => "no variant was a new, playable level",
            Counts { solved: 0, .. } => "no variant was solved",
            _ => "no solved variant met what was asked",
        };
        if self.results.is_empty() {
            write!(f, "Nothing to suggest: {cause}. ")?;
        }
        if let Some((length, effort)) = self.original {
            write!(f, "The level has {} and effort {} now. ", count(length, "move"), thousands(effort as u64))?;
        }
        write!(
            f,
            "{}{}",
            self.counts,
            if self.is_exhausted { " · exhausted: these rules give nothing new" } else { "" }
        )
    }
}
