//! Writes a result into a copy of its file, in the level's place or as a new level, and checks that it works there.

use std::path::PathBuf;
use std::sync::Arc;

use super::SuggestionFacts;
use crate::base::{Board, Finding, Pos, Refusal, Reshape, TextEdit, TextRange, apply_edits};
use crate::ide::LevelRef;
use crate::ide::edit::{arrange, reshape_edits, wins};
use crate::model::{Arrangement, Context, Document, GridText, Level, LevelGrid, Mutator, Solution, SolutionFields};
use crate::search::Limits;
use crate::transform::Suggestion;
use crate::workspace::Analysis;

const DOES_NOT_FIT: &str = "a suggestion could not be written into this file without changing how it plays";

/// A result of the transformer, with the edits that put it in the level's place.
pub struct VerifiedSuggestion {
    pub facts: SuggestionFacts,
    pub board: Board,
    pub changed: Vec<Pos>,
    pub edits: Vec<TextEdit>,
    found: Suggestion,
}

/// A result beside its level, and not in its place.
pub enum NewLevel {
    Edits(Vec<TextEdit>),
    /// In a game whose files hold one level each.
    File {
        path: PathBuf,
        text: String,
    },
}

impl VerifiedSuggestion {
    /// A result that is to clear the finding `mending` only updates what the level states already, and is refused if
    /// the file would gain another finding.
    pub(super) fn new(
        level: LevelRef<'_>,
        mutator: &dyn Mutator,
        found: &Suggestion,
        mending: Option<&Finding>,
    ) -> Result<Self, Refusal> {
        let mut draft = Draft::new(level.analysis);
        let written = draft.adopt(level.index, mutator, found, mending.is_some())?;
        if let Some(new) = mending.and_then(|_| draft.new_finding()) {
            return Err(format!("every change that was found would bring {}", new.lint.id).into());
        }
        let (width, height) = found.grid.size();
        let first = found.grid.uncropped(Pos::default());
        let rows = written.rows.iter().skip(first.y).take(height);
        let rows = rows.map(|row| row.chars().skip(first.x).take(width).collect()).collect();
        let board =
            Board::from_fn(width, height, |pos, objects| objects.extend(written.board.at(found.grid.uncropped(pos))));
        let facts = SuggestionFacts::new(found, rows, written.legend);
        Ok(Self { facts, board, changed: found.changed.clone(), edits: draft.edits, found: found.clone() })
    }

    pub(super) fn new_findings(&self) -> usize {
        self.found.brings.len()
    }

    pub(super) fn brings_a_warning(&self) -> bool {
        self.found.metrics.new_warnings > 0
    }

    /// Adds the result below its level, or else as a new file at `path`.
    pub fn as_new_level(
        &self,
        level: LevelRef<'_>,
        path: impl FnOnce() -> Option<PathBuf>,
    ) -> Result<NewLevel, Refusal> {
        let mut draft = Draft::new(level.analysis);
        if level.analysis.document.can_arrange() {
            draft.apply(arrange(level, Arrangement::Duplicate)?)?;
            let with_copy = draft.document.clone();
            draft.adopt(level.index + 1, &*with_copy.level(level.index + 1).mutator()?, &self.found, false)?;
            return Ok(NewLevel::Edits(draft.edits));
        }
        let path = path().ok_or("the level must be saved first, so that the new one can go beside it")?;
        draft.apply(self.edits.clone())?;
        draft.apply(draft.document.copy_edits())?;
        draft.check(level.index, &self.found)?;
        Ok(NewLevel::File { path, text: draft.document.source().text().to_owned() })
    }
}

/// A file that is edited in several steps, each of which reads what the one before has written.
struct Draft<'a> {
    analysis: &'a Analysis,
    document: Arc<dyn Document>,
    /// What turns the file as it is into the draft.
    edits: Vec<TextEdit>,
}

impl<'a> Draft<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, document: analysis.document.clone(), edits: Vec::new() }
    }

    fn apply(&mut self, mut edits: Vec<TextEdit>) -> Result<(), Refusal> {
        edits.sort_by_key(|edit| edit.range);
        let is_first = self.edits.is_empty();
        let before = self.analysis.source().text();
        if !is_first {
            let after = apply_edits(self.document.source().text(), &edits);
            edits = Vec::from_iter(TextEdit::minimal(before, TextRange::sized(0, before.len()), &after));
        }
        self.document = self.analysis.document_after(&edits).ok_or(DOES_NOT_FIT)?;
        self.edits = if is_first { edits } else { self.differences().unwrap_or(edits) };
        Ok(())
    }

    /// An edit for what is above the levels, such as the legend, and one for the levels. A single edit over both would
    /// move an editor's cursor and folds.
    fn differences(&self) -> Option<Vec<TextEdit>> {
        let (before, after) = (self.analysis.source().text(), self.document.source().text());
        let old_start = self.analysis.document.levels().next()?.range().start;
        let (head, levels) = after.split_at(self.document.levels().next()?.range().start);
        let parts = [(TextRange::new(0, old_start), head), (TextRange::new(old_start, before.len()), levels)];
        Some(parts.into_iter().filter_map(|(range, text)| TextEdit::minimal(before, range, text)).collect())
    }

    /// Turns the level with some index, which `mutator` is for, into a result.
    fn adopt(
        &mut self,
        index: usize,
        mutator: &dyn Mutator,
        found: &Suggestion,
        only_updates: bool,
    ) -> Result<GridText, Refusal> {
        let levels = self.document.level_count();
        let written = mutator.write(&found.grid.restored(mutator.original()))?;
        let mut edits = written.edits.clone();
        for crop in crops(&found.grid, mutator.original()) {
            self.apply(edits)?;
            edits = reshape_edits(&*self.document, index, crop)?;
        }
        if found.grid.size() != mutator.original().size() {
            self.apply(std::mem::take(&mut edits))?;
        }
        self.apply([solution_edits(self.level(index)?, found, only_updates), edits].concat())?;
        if self.document.level_count() != levels {
            return Err(DOES_NOT_FIT.into());
        }
        self.check(index, found).map(|()| written)
    }

    fn level(&self, index: usize) -> Result<&dyn Level, Refusal> {
        Ok(self.document.levels().nth(index).ok_or(DOES_NOT_FIT)?)
    }

    fn check(&self, index: usize, found: &Suggestion) -> Result<(), Refusal> {
        // A cancelled run still offers its best so far, so cancelling must not stop this replay.
        let still_wins = wins(self.level(index)?, &found.moves, &Limits::states(usize::MAX));
        if still_wins { Ok(()) } else { Err(DOES_NOT_FIT.into()) }
    }

    /// A finding that the draft has more of than the file, among those that need no solver.
    fn new_finding(&self) -> Option<Finding> {
        let context = Context { outcomes: Vec::new(), designs: Vec::new(), ..self.analysis.context.clone() };
        let filter = self.analysis.finding_filter();
        let [before, after] = [&self.analysis.document, &self.document]
            .map(|document| Vec::from_iter(document.findings(&context).into_iter().filter_map(&filter)));
        let count =
            |findings: &[Finding], like: &Finding| findings.iter().filter(|other| other.lint == like.lint).count();
        after.iter().find(|new| !new.is_faded && count(&after, new) > count(&before, new)).cloned()
    }
}

/// The removals of rows and columns that crop `original` as `grid` is cropped.
fn crops(grid: &LevelGrid, original: &LevelGrid) -> impl Iterator<Item = Reshape> {
    let (first, (width, height), (old_width, old_height)) =
        (grid.uncropped(Pos::default()), grid.size(), original.size());
    let rows = (0..old_height).rev().filter(move |y| !(first.y..first.y + height).contains(y));
    let columns = (0..old_width).rev().filter(move |x| !(first.x..first.x + width).contains(x));
    rows.map(Reshape::RemoveRow).chain(columns.map(Reshape::RemoveColumn))
}

/// The edits that write a result's par and solution. With `only_updates`, what the level does not state is left out.
fn solution_edits(level: &dyn Level, found: &Suggestion, only_updates: bool) -> Vec<TextEdit> {
    let writes_par = found.is_shortest && (!only_updates || level.par().is_some() || level.needs_par());
    let fields = match (writes_par, !only_updates || level.written_solution().is_some()) {
        (true, true) => SolutionFields::ParAndSolution,
        (true, false) => SolutionFields::Par,
        (false, true) => SolutionFields::Solution,
        (false, false) => return Vec::new(),
    };
    let solution = Solution { moves: found.moves.clone(), is_shortest: found.is_shortest, ..Solution::default() };
    level.solution_edits(fields, &solution)
}
