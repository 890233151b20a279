//! What a file would be after some edits, so that they can be checked before they are offered.

use std::collections::HashMap;
use std::sync::Arc;

use super::designs::Unfired;
use super::status::{Progress, SolveStatus};
use super::study::unfired_key;
use super::{Analysis, Job, Tier};
use crate::base::{TextEdit, apply_edits};
use crate::model::{Document, Input, Level, Request, Verdict};
use crate::search::{Limits, Monitor, Stop};

impl Analysis {
    /// The document that some edits would lead to. It is compiled if this one is.
    pub fn document_after(&self, edits: &[TextEdit]) -> Option<Arc<dyn Document>> {
        let game = self.inputs.game?;
        let input = Input::new(self.source().revised(apply_edits(self.source().text(), edits)));
        let after = match game.books() {
            Some(books) if self.document.campaign_position().is_none() => books.load(&input),
            _ => game.reload(&input, &self.document),
        };
        Some(if self.document.needs_compiling() { after } else { after.compile(&Monitor::default()).unwrap_or(after) })
    }

    /// The analysis that some edits would lead to. A level that they change gets the quick search, and a solution that
    /// they change is replayed. Absent if the monitor cut that short.
    pub fn after(&self, edits: &[TextEdit], monitor: &Arc<Monitor>) -> Option<Self> {
        let document = self.document_after(edits)?;
        let known = || self.document.levels().zip(&self.statuses);
        let by_level: HashMap<_, _> = known().filter_map(|(level, status)| Some((level.key()?, status))).collect();
        let by_moves: HashMap<_, _> =
            known().filter_map(|(level, status)| Some((Job::replay_key(level)?, status.replay))).collect();
        let status = |level: &dyn Level| {
            let Some(puzzle) = level.puzzle() else { return Some(SolveStatus::new(None, None, Progress::Done)) };
            let outcome = match by_level.get(&puzzle.key()) {
                Some(status) => status.outcome.clone(),
                None => {
                    let limits = self.limits(Tier::Quick).filter(|limits| limits.states > 0);
                    let outcome = limits.map(|limits| puzzle.solve(&Request::review(limits)));
                    outcome.filter(|outcome| !matches!(outcome.verdict, Verdict::Unknown { .. })).map(Arc::new)
                }
            };
            let replay = match (Job::replay_key(level).and_then(|key| by_moves.get(&key)), level.moves_to_replay()) {
                (Some(&replay), _) => replay,
                (None, Some(moves)) if outcome.is_some() => match puzzle.replay(&moves, &Limits::cancelled_by(monitor))
                {
                    Err(Stop::Cancelled) => return None,
                    replay => replay.ok(),
                },
                (None, _) => None,
            };
            Some(SolveStatus::new(outcome, replay, Progress::Done))
        };
        let statuses = document.levels().map(status).collect::<Option<_>>()?;
        let mut inputs = self.inputs.clone();
        if unfired_key(&*document) != unfired_key(&*self.document) {
            inputs.unfired = Unfired::NotAsked;
        }
        Some(Self::new(document, inputs, statuses, None))
    }
}
