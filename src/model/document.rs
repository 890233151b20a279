//! One version of one file, as its game understands it.

use std::any::Any;
use std::sync::Arc;

use serde::Deserialize;

use super::{Challenge, Design, LanguageFeatures, Level, Mechanic, Outcome, Vocabulary};
use crate::base::{Finding, Refusal, Source, TextEdit, TextRange};
use crate::search::Monitor;

/// A file, read as far as it can be. It never changes, so any thread may read it.
pub trait Document: LanguageFeatures + Any + Send + Sync {
    fn source(&self) -> &Arc<Source>;

    /// What the game read from the text, in its own type. It is for the lints of other files in the same game.
    fn syntax(&self) -> &dyn Any;

    fn level_count(&self) -> usize {
        0
    }

    /// A level by its index, which must be below [`Self::level_count`]. They are in the order of the text.
    fn level(&self, index: usize) -> &dyn Level {
        panic!("{} has no level {index}", self.source().path.display())
    }

    /// Whether levels can be added, moved and removed.
    fn can_arrange(&self) -> bool {
        false
    }

    /// The edits that do that to the level with some index.
    fn arrange(&self, _level: usize, _: Arrangement) -> Result<Vec<TextEdit>, Refusal> {
        Err("a file of this game holds exactly one level".into())
    }

    /// The edits that make a copy of this file a level of its own, where a file holds one level. They take out what
    /// only one level of a campaign may have, such as its id.
    fn copy_edits(&self) -> Vec<TextEdit> {
        Vec::new()
    }

    /// The findings that hold whatever the solver says.
    fn findings(&self, context: &Context) -> Vec<Finding>;

    /// Whether its designer writes the rules of play, which can then be debugged.
    fn has_rules(&self) -> bool {
        false
    }

    /// Where each of the game's rules is written, in the order of their numbers.
    fn rule_ranges(&self) -> &[TextRange] {
        &[]
    }

    /// The findings about rules that are proven to fire in no level, given their numbers.
    fn unfired_findings(&self, _rules: &[usize]) -> Vec<Finding> {
        Vec::new()
    }

    /// The parts of the game that design analysis reports on by name.
    fn mechanics(&self) -> &[Mechanic] {
        &[]
    }

    /// Whether loading left out work that is too slow for a keystroke. Until [`Self::compile`] has done it, findings
    /// may be missing and levels have no puzzles.
    fn needs_compiling(&self) -> bool {
        false
    }

    /// The same document with that work done. Absent if there was none, or if the monitor was cancelled.
    fn compile(&self, _monitor: &Monitor) -> Option<Arc<dyn Document>> {
        None
    }

    /// The file's id and order, in a game whose files form campaigns.
    fn campaign_position(&self) -> Option<&CampaignPosition> {
        None
    }

    /// Where the comments are, in order. They can silence findings.
    fn comments(&self) -> &[TextRange] {
        &[]
    }

    /// The edit that adds a comment about whatever is at `offset`: its level, or else the whole file.
    fn add_comment(&self, _offset: usize, _text: &str) -> Option<TextEdit> {
        None
    }

    /// The names of the game's objects, which a file of transform rules is checked against.
    fn vocabulary(&self) -> Option<Vocabulary> {
        None
    }

    /// The file's tidy text, or the reason why it is left alone. Absent for a format that has no tidy form.
    fn format(&self) -> Option<Result<String, Refusal>> {
        None
    }
}

impl dyn Document + '_ {
    /// The line of each rule, from 1, in the order of their numbers.
    pub fn rule_lines(&self) -> impl Iterator<Item = usize> {
        self.rule_ranges().iter().map(|range| self.source().line_of(range.start) + 1)
    }

    pub fn levels(&self) -> impl ExactSizeIterator<Item = &dyn Level> {
        (0..self.level_count()).map(|index| self.level(index))
    }

    /// The index of the level that holds an offset, or else of the next one, or else of the last.
    pub fn level_near(&self, offset: usize) -> Option<usize> {
        let mut candidates = 0..self.level_count().checked_sub(1)?;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            if self.level(middle).range().end < offset {
                candidates.start = middle + 1;
            } else {
                candidates.end = middle;
            }
        }
        Some(candidates.start)
    }

    /// The index of the level whose text holds an offset.
    pub fn level_at(&self, offset: usize) -> Option<usize> {
        self.level_near(offset).filter(|&index| self.level(index).range().touches(offset))
    }
}

/// A change to a file's list of levels.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "camelCase")]
pub enum Arrangement {
    /// Puts an empty level after a level.
    Add,
    Duplicate,
    Remove,
    /// Gives a level this index. A request counts levels from 1, so it has a key of its own for this.
    #[serde(skip)]
    MoveTo(usize),
}

/// What identifies and orders the levels of a campaign.
#[derive(Clone, Debug)]
pub struct CampaignPosition {
    pub id: String,
    pub id_range: TextRange,
    /// Absent for a level outside the campaign.
    pub order: Option<i64>,
}

/// What a document cannot know by itself.
#[derive(Clone, Default)]
pub struct Context {
    /// What the solver has found so far, for each level.
    pub outcomes: Vec<Option<Arc<Outcome>>>,
    /// What design analysis has found so far, for each level.
    pub designs: Vec<Design>,
    /// The index of the level that the user was last in, which text outside the levels is described for.
    pub level_in_view: usize,
    /// The file that this one draws on: a level's book, or the level file of some transform rules.
    pub book: Option<Arc<dyn Document>>,
    /// The last two levels before this one in its campaign, the nearer first. Absent outside a campaign.
    pub before: Option<Vec<Arc<dyn Document>>>,
    /// The campaign's last level, for a level that has no place in it yet.
    pub last: Option<Arc<dyn Document>>,
    /// For a book, the levels below it that are hidden or ignored by git, each named from the book's folder.
    pub hidden_levels: Vec<String>,
}

impl Context {
    /// The [`Document::syntax`] of the book.
    pub fn book<T: Any>(&self) -> Option<&T> {
        self.book.as_ref()?.syntax().downcast_ref()
    }

    /// The [`Document::syntax`] of the levels before this one.
    pub fn before<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.before.iter().flatten().map_while(|document| document.syntax().downcast_ref())
    }

    pub fn design(&self, level: usize) -> Option<&Design> {
        self.designs.get(level)
    }

    pub fn challenge(&self, level: usize) -> Option<&Challenge> {
        Some(&self.design(level)?.structure.as_ref()?.challenge)
    }

    pub fn outcome(&self, level: usize) -> Option<&Outcome> {
        self.outcomes.get(level)?.as_deref()
    }
}
