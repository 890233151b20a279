//! Words a place where a rule came close to matching.

use super::history::{History, Record};
use super::matching::{Fault, FaultKind, Placement, wanted_motions};
use super::unfired::Explainer;
use super::wording::move_name;
use crate::base::Dir;
use crate::base::words::list;
use crate::games::puzzlescript::engine::trace::Effect;
use crate::games::puzzlescript::syntax::pattern::{Modifier, Motion};
use crate::model::Clue;

/// A place with more faults than this is far from a match, and the first few show that well enough.
const MOST_FAULTS: usize = 3;

impl Explainer<'_> {
    /// Names the terms that fail at a place, each with what brought that about.
    pub(super) fn near_miss(&self, place: &Placement<'_>, history: &History) -> Clue {
        let faults = place.faults(&self.board);
        let causes: Vec<_> = faults.iter().map(|fault| (fault, self.cause(fault, history))).collect();
        let is_plain_gap =
            |(fault, cause): &(&Fault<'_>, Option<_>)| matches!(fault.kind, FaultKind::Missing) && cause.is_none();
        // The objects that one cell lacks go in one clause.
        let clauses = causes.chunk_by(|a, b| a.0.pos == b.0.pos && is_plain_gap(a) && is_plain_gap(b)).map(|alike| {
            let subject = list(alike.iter().map(|(fault, _)| self.wording.subject(&fault.term.subject)), "or");
            let (fault, cause) = &alike[0];
            let cause = cause.as_ref().map(|(clause, _)| format!(": {clause}")).unwrap_or_default();
            self.fault(fault, &subject, place.direction) + &cause
        });
        let edge = place.edge.map(|edge| format!("the board ends after {edge}"));
        let clauses = Vec::from_iter(clauses.chain(edge).take(MOST_FAULTS)).join("; and ");
        // The editors count a move's turns from 1.
        let turn = match self.last.traced.trace.steps[self.attempt.step].turn {
            0 => String::new(),
            turn => format!("in turn {}, ", turn + 1),
        };
        let reading = match self.matcher.rule.is_directional() {
            true => format!("reading {} from {}, ", place.direction.name(), place.cells[0].0),
            false => String::new(),
        };
        Clue {
            line: causes.iter().find_map(|(_, cause)| cause.as_ref()?.1),
            culprit: faults.first().map(|fault| fault.pos).or(place.edge),
            ..self.clue(&format!("{turn}{reading}{clauses}"), place)
        }
    }

    fn fault(&self, &Fault { pos, term, kind }: &Fault<'_>, subject: &str, direction: Dir) -> String {
        let wording = self.wording;
        match kind {
            FaultKind::Missing => match wording.contents(&self.board[pos], None) {
                Some(others) => format!("there is no {subject} at {pos}, only {others}"),
                None => format!("there is no {subject} at {pos}"),
            },
            FaultKind::Unwanted(object) => format!("{} breaks `no {subject}`", wording.object_at(object, pos)),
            FaultKind::WrongMovement(piece) => {
                let (object, word) = (wording.object_at(piece.object, pos), term.modifier.word());
                match (term.modifier, wanted_motions(term.modifier, direction)) {
                    (_, [Motion::Action]) => format!("{object} has no `action`"),
                    (Modifier::Relative(_), [motion]) => format!("{object} is not moving {} (`{word}`)", motion.name()),
                    (Modifier::Stationary | Modifier::Moving, _) => format!("{object} is not {word}"),
                    (Modifier::RandomDir, _) => format!("`{word}` never matches {object}"),
                    (_, motions) => {
                        format!("{object} is not moving {}", list(motions.iter().map(|motion| motion.name()), "or"))
                    }
                }
            }
        }
    }

    /// What brought a fault about, with the line that is to blame.
    fn cause(&self, fault: &Fault<'_>, history: &History) -> Option<(String, Option<usize>)> {
        let members = fault.term.subject.members();
        let explains = |record: &&Record| match (fault.kind, record.effect) {
            (FaultKind::Missing, Effect::Removed | Effect::Left) => members.contains(&record.object),
            (FaultKind::Unwanted(object), Effect::Placed | Effect::Arrived) => record.object == object,
            (FaultKind::WrongMovement(piece), Effect::Steered(_)) => record.object == piece.object,
            _ => false,
        };
        let recorded = || {
            let record = history.at(fault.pos).find(explains)?;
            let (number, _) = record.time;
            let time =
                if number == self.last.traced.number { String::new() } else { format!(" in {}", move_name(number)) };
            Some((record.clause(self.wording, "it") + &time, record.agent.line(self.wording)))
        };
        self.blocked_arrival(fault).or_else(recorded)
    }

    /// The cause of a missing object that tried to move in during this turn.
    fn blocked_arrival(&self, fault: &Fault<'_>) -> Option<(String, Option<usize>)> {
        let steps = &self.last.traced.trace.steps[self.attempt.start..=self.attempt.step];
        let mut movements = steps.iter().flat_map(|step| step.movements());
        let blocked = movements.find(|movement| {
            matches!(fault.kind, FaultKind::Missing)
                && movement.blocker.is_some()
                && movement.to() == fault.pos
                && fault.term.subject.members().contains(&movement.object)
        })?;
        Some((self.wording.movement(blocked, &[]), Some(self.wording.layer_line(blocked.object))))
    }
}
