//! Finds the pieces and cells that a level could do without.

use std::collections::BTreeSet;

use super::allowance::Allowance;
use super::evidence::Evidence;
use crate::base::{Object, Pos};
use crate::model::{Contents, Event, Layout, Outcome, PieceRole, Puzzle, Request, Use, Verdict};
use crate::search::Limits;

enum Question {
    Avoidable(Event),
    Idle(Pos, Object),
    Spare(Pos),
}

/// `outcome` is the level's own. The work and the time of the limits are for all the searches together.
pub fn layout(puzzle: &dyn Puzzle, outcome: &Outcome, limits: &Limits) -> Layout {
    let probe = &*puzzle.probe();
    let Contents { pieces, floor, unreachable } = probe.contents();
    let Some(solution) = outcome.solution() else { return Layout { unreachable, ..Layout::default() } };
    let mut allowance = Allowance::new(limits);
    let mut evidence = Evidence::new(puzzle, probe, Some(outcome), &mut allowance);

    let kinds: BTreeSet<_> = pieces
        .iter()
        .filter(|&&(pos, object)| !probe.is_impossible(Event::Piece(pos, object)))
        .map(|&(_, object)| object)
        .collect();
    let events = kinds.iter().map(|&object| Event::Object(object));
    let events = events.chain(pieces.iter().map(|&(pos, object)| Event::Piece(pos, object)));
    let mut questions: Vec<_> = events.map(Question::Avoidable).collect();
    let mut by_length: Vec<_> = pieces.iter().map(|&(pos, object)| Question::Idle(pos, object)).collect();
    by_length.extend(floor.into_iter().map(Question::Spare));
    // Without a shortest length, there is nothing to compare with.
    if solution.is_shortest {
        questions.append(&mut by_length);
    }

    let mut idle = BTreeSet::new();
    let mut spare = BTreeSet::new();
    let open = allowance.settle(questions, |allowance, question| {
        let keeps_length = match *question {
            Question::Avoidable(event) => return evidence.try_avoiding(&[event], allowance),
            Question::Idle(pos, object) => match probe.without(&[Event::Piece(pos, object)]) {
                Some(changed) => has_length(&*changed, solution.length(), allowance),
                None => Some(true),
            },
            Question::Spare(pos) => has_length(&*probe.with_wall(pos), solution.length(), allowance),
        };
        match (question, keeps_length) {
            (&Question::Idle(pos, object), Some(true)) => _ = idle.insert((pos, object)),
            (&Question::Spare(pos), Some(true)) => _ = spare.insert(pos),
            _ => {}
        }
        keeps_length.is_some()
    });

    let role = |(pos, object)| {
        let event = Event::Piece(pos, object);
        let witness = if evidence.is_impossible(event) { None } else { evidence.witness(&[event]) };
        PieceRole {
            pos,
            object,
            is_idle: idle.contains(&(pos, object)),
            untouched_by: witness.map(ToString::to_string),
        }
    };
    Layout {
        pieces: pieces.into_iter().map(role).collect(),
        needed_objects: kinds
            .into_iter()
            .filter(|&kind| evidence.usage(&[Event::Object(kind)]) == Use::Needed)
            .collect(),
        unreachable,
        spare: spare.into_iter().collect(),
        undecided: open.len() + by_length.len(),
    }
}

/// Whether a puzzle's shortest solution has some length. Absent if the search could not tell.
fn has_length(puzzle: &dyn Puzzle, length: usize, allowance: &mut Allowance) -> Option<bool> {
    match allowance.solve(|limits| puzzle.solve(&Request::verdict(limits))).verdict {
        Verdict::Solved(found) if found.is_shortest || found.length() < length => Some(found.length() == length),
        Verdict::Unsolvable => Some(false),
        Verdict::Unknown { lower_bound, .. } if lower_bound > length => Some(false),
        Verdict::Solved(_) | Verdict::Unknown { .. } => None,
    }
}
