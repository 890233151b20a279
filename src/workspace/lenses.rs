//! The row of verdict and actions above each level.

use super::analysis::{Analysis, STALE};
use crate::base::{Spanned, TextRange};
use crate::model::SolutionFields;

pub struct Lens {
    pub range: TextRange,
    pub title: String,
    /// What a click does, and to which level.
    pub action: Option<(Action, usize)>,
}

/// What a designer can ask to have done to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    ShowSolution,
    Solve,
    State(SolutionFields),
    Suggest,
}

impl Analysis {
    /// A level's verdict in words, and whether a search of it is still to end. Absent for a game that has no solver.
    pub fn verdict(&self, index: usize, is_asked: impl Fn(u128) -> bool) -> Option<(String, bool)> {
        let (level, status) = self.inputs.budget.and(Some((&self.document.levels()[index], &self.statuses[index])))?;
        let is_solving = status.is_pending || level.key().is_some_and(is_asked);
        let has_solution = status.outcome.as_ref().is_some_and(|outcome| outcome.solution().is_some());
        let verdict = match &status.summary {
            Some(summary) if is_solving && has_solution => format!("{summary} · solving…"),
            _ if is_solving => "… solving".to_owned(),
            Some(summary) if status.outcome.is_none() => format!("{summary}{STALE}"),
            Some(summary) => summary.clone(),
            None if level.puzzle.is_some() => "not solved yet".to_owned(),
            None => "not playable yet".to_owned(),
        };
        Some((verdict, is_solving))
    }

    /// The row is the same whatever the verdict, so that the text never jumps. `is_asked` tells which levels are being
    /// solved on request.
    pub fn lenses(&self, is_asked: impl Fn(u128) -> bool) -> Vec<Lens> {
        let captions = self.captions.iter().cloned();
        let mut lenses: Vec<_> =
            captions.map(|Spanned { value, range }| Lens { range, title: value, action: None }).collect();
        for (index, level) in self.document.levels().iter().enumerate() {
            let Some((range, (verdict, _))) = level.anchor.zip(self.verdict(index, &is_asked)) else { continue };
            let row = [
                (verdict, Action::ShowSolution),
                ("Solve".to_owned(), Action::Solve),
                ("Insert solution".to_owned(), Action::State(SolutionFields::Solution)),
                ("Set par".to_owned(), Action::State(SolutionFields::Par)),
                ("Suggest…".to_owned(), Action::Suggest),
            ];
            // Neovim shuffles lenses that start in the same column.
            let starts = self.source().text()[range].char_indices().map(|(at, _)| range.start + at);
            let ranges = starts.chain(std::iter::repeat(range.end)).map(|start| TextRange::new(start, range.end));
            lenses.extend(row.into_iter().zip(ranges).map(|((title, action), range)| Lens {
                range,
                title,
                action: Some((action, index)),
            }));
        }
        lenses
    }
}
