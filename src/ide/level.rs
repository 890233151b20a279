//! Which level a request is about.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use super::{Error, routes};
use crate::base::{Change, Pos, Refusal, TextRange};
use crate::model::{Design, Document, Level, Outcome, Puzzle, Solution};
use crate::workspace::{Analysis, Progress, locks};

/// How a front end names a level. With neither a number nor an offset, it means the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelSelector {
    /// From 1. It wins over `offset`.
    pub number: Option<usize>,
    /// A place in the level, or between it and the one before.
    pub offset: Option<usize>,
    /// The index of the level that a place above all the levels stands for.
    pub in_view: usize,
}

/// One level of a file, with all that is known about it.
#[derive(Clone, Copy)]
pub struct LevelRef<'a> {
    pub analysis: &'a Analysis,
    pub index: usize,
}

impl<'a> LevelRef<'a> {
    pub fn select(analysis: &'a Analysis, selector: LevelSelector) -> Result<Self, Error> {
        let document = &analysis.document;
        let is_above_levels = |offset| document.levels().next().is_some_and(|first| offset < first.range().start);
        let index = match (selector.number, selector.offset) {
            (Some(number), _) => number.checked_sub(1),
            (None, Some(offset)) if is_above_levels(offset) => Some(selector.in_view),
            (None, offset) => document.level_near(offset.unwrap_or(0)),
        };
        let index = index.filter(|&index| index < document.level_count());
        index.map(|index| Self { analysis, index }).ok_or_else(|| Error::refused("there is no level here"))
    }

    pub fn all(analysis: &'a Analysis) -> impl Iterator<Item = Self> {
        (0..analysis.document.level_count()).map(move |index| Self { analysis, index })
    }

    /// The level whose text holds an offset.
    pub fn at(analysis: &'a Analysis, offset: usize) -> Option<Self> {
        Some(Self { analysis, index: analysis.document.level_at(offset)? })
    }

    /// The level itself, borrowed for as long as its analysis.
    pub fn get(self) -> &'a dyn Level {
        self.analysis.document.level(self.index)
    }

    /// What the solver has found so far.
    pub fn outcome(self) -> Option<&'a Outcome> {
        self.analysis.context.outcome(self.index)
    }

    pub fn solution(self) -> Option<&'a Solution> {
        self.outcome()?.solution()
    }

    /// What design analysis has found so far.
    pub fn design(self) -> &'a Design {
        &self.analysis.context.designs[self.index]
    }

    /// The moves of one of its routes, or else of the solver's solution.
    pub fn route_or_solution(self, wanted: Option<&str>) -> Option<Solution> {
        let is_listed =
            |wanted: &&str| routes(self, self.solution(), self.design()).iter().any(|route| route.moves == *wanted);
        let route = wanted.filter(is_listed).map(|moves| Solution { moves: moves.to_owned(), ..Solution::default() });
        route.or_else(|| self.solution().cloned())
    }

    /// The cells that no suggestion may change.
    pub fn locked_cells(self) -> Result<BTreeSet<Pos>, Refusal> {
        let cells = locks::cells(&*self.analysis.document, self.index);
        cells.map_err(|finding| format!("the level's lock must be mended first: {}", finding.message).into())
    }

    /// Whether work on it in the background is still to end.
    pub fn is_pending(self) -> bool {
        self.analysis.statuses[self.index].progress == Progress::Pending
    }

    /// Starts a message about the level with its number, if the file has several.
    pub fn named(self, message: &str) -> String {
        if self.analysis.document.level_count() > 1 {
            format!("Level {}: {message}", self.index + 1)
        } else {
            message.to_owned()
        }
    }

    pub fn playable(self) -> Result<Arc<dyn Puzzle>, Error> {
        self.puzzle().ok_or_else(|| Error::refused("this level cannot be played until its errors are mended"))
    }
}

impl<'a> Deref for LevelRef<'a> {
    type Target = dyn Level + 'a;

    fn deref(&self) -> &Self::Target {
        self.get()
    }
}

/// The index that a level has in a later version of its file. Absent if it was removed, or changed past telling while
/// other levels came or went.
pub fn level_after_edit(before: &dyn Document, index: usize, after: &dyn Document) -> Option<usize> {
    let level = before.levels().nth(index)?;
    let Some(change) = Change::between(before.source().text(), after.source().text()) else { return Some(index) };
    if level.range().end < change.removed.start {
        return Some(index).filter(|&index| index < after.level_count());
    }
    if change.removed.end < level.range().start {
        return (index + after.level_count()).checked_sub(before.level_count());
    }
    let [old, new] = [before, after]
        .map(|document| Vec::from_iter(document.levels().map(|level| &document.source().text()[body_range(level)])));
    let nearest = (0..new.len()).filter(|&other| new[other] == old[index]).min_by_key(|other| other.abs_diff(index));
    // With as many levels as before, they have either changed places or been edited where they stand.
    if old.len() == new.len() && !is_permutation(&old, &new) { Some(index) } else { nearest }
}

/// A level's text without the comments above it.
pub(super) fn body_range(level: &dyn Level) -> TextRange {
    TextRange::new(level.lens_range().unwrap_or(level.range()).start, level.range().end)
}

fn is_permutation(texts: &[&str], others: &[&str]) -> bool {
    let [mut texts, mut others] = [texts.to_vec(), others.to_vec()];
    texts.sort_unstable();
    others.sort_unstable();
    texts == others
}
