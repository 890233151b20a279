//! What a file would be after some edits, so that they can be checked before they are offered.

use std::sync::Arc;

use super::Tier;
use super::analysis::{Analysis, SolveStatus};
use crate::base::{TextEdit, apply_edits};
use crate::model::{Document, Input, Request};
use crate::search::Monitor;

impl Analysis {
    /// The document that some edits would lead to.
    pub fn document_after(&self, edits: &[TextEdit]) -> Option<Arc<dyn Document>> {
        let (game, input) =
            (self.inputs.game?, Input::new(self.source().revised(apply_edits(self.source().text(), edits))));
        Some(match game.books().filter(|_| self.document.campaign_position().is_none()) {
            Some(books) => books.load(&input),
            None => game.reload(&input, &self.document),
        })
    }

    /// The analysis that some edits would lead to.
    pub fn after(&self, edits: &[TextEdit], _monitor: &Arc<Monitor>) -> Option<Self> {
        let document = self.document_after(edits)?;
        let statuses = document.levels().map(|level| {
            let mut known = self.document.levels().zip(&self.statuses);
            match known.find(|(same, _)| same.key() == level.key()) {
                Some((_, status)) => SolveStatus::new(status.outcome.clone(), status.is_pending),
                None => {
                    let limits =
                        self.inputs.budget.map(|budget| budget.limits(Tier::Quick)).filter(|limits| limits.states > 0);
                    let solve = level.puzzle().zip(limits);
                    SolveStatus::new(
                        solve.map(|(puzzle, limits)| Arc::new(puzzle.solve(&Request::review(limits)))),
                        true,
                    )
                }
            }
        });
        Some(Self::new(document.clone(), self.inputs.clone(), statuses.collect(), None))
    }
}
