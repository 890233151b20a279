//! Explains a rule that did fire. A designer who asks about it has mostly missed its effect, so this follows that up.

use super::fixes::Candidate;
use super::wording::{Wording, sentence};
use super::{LastMove, ScriptDebugger, TracedMove, steps};
use crate::base::words::count;
use crate::base::{Object, Pos};
use crate::games::puzzlescript::engine::trace::{Blocker, Effect, Step, StepKind};
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::Clue;

const MOST_FIRINGS: usize = 3;

/// The clues, and the changes to the rules that they suggest.
pub fn explain(debugger: &ScriptDebugger<'_>, last: &LastMove<'_>, rule: usize) -> (Vec<Clue>, Vec<Candidate>) {
    let (wording, traced) = (debugger.wording(), &last.traced);
    let firings: Vec<_> = traced.trace.firings().filter(|(_, firing)| firing.rule == rule).collect();
    let mut clues = Vec::<Clue>::new();
    for &(index, firing) in firings.iter().take(MOST_FIRINGS) {
        clues.push(Clue { cells: firing.cells.clone(), ..steps::clue(wording, traced, index) });
        let later = aftermath(wording, traced, index);
        clues.extend(later.filter(|later| clues.iter().all(|clue| clue.text != later.text)));
    }
    if let Some(&(index, _)) = firings.get(MOST_FIRINGS) {
        let more = count(firings.len() - MOST_FIRINGS, "more time");
        clues.push(Clue { text: format!("It fires {more}."), step: Some(index), ..Clue::default() });
    }
    let again = debugger.missing_again(last, rule);
    let candidates = Vec::from_iter(again.as_ref().map(|_| Candidate::AddAgain(rule)));
    clues.extend(again);
    (clues, candidates)
}

/// What became of the work of the firing with some index, later in its turn. Absent if it simply stands.
fn aftermath(wording: Wording<'_>, traced: &TracedMove, index: usize) -> Option<Clue> {
    let steps = traced.trace.whole_steps();
    let work: Vec<_> = steps.get(index)?.effects().collect();
    let rule = steps[index].firing()?.rule;
    let end = (index + 1..steps.len()).find(|&later| steps[later].is_turn_boundary())?;
    if steps[end].takes_turn_back() {
        let canceller = steps::commander(wording, &traced.trace, end, Commands::CANCEL);
        return Some(Clue { line: canceller.map(|rule| wording.line(rule)), ..steps::clue(wording, traced, end) });
    }
    (index + 1..end).find_map(|later| match &steps[later].kind {
        StepKind::Firing(firing) if firing.rule != rule => {
            let culprit = work.iter().find(|&&(pos, object, effect)| undoes(&steps[later], pos, object, effect))?.0;
            let line = Some(wording.line(firing.rule));
            Some(Clue {
                line,
                cells: firing.cells.clone(),
                culprit: Some(culprit),
                ..steps::clue(wording, traced, later)
            })
        }
        StepKind::Movement(movements) => {
            let is_steered = |pos, object| {
                work.iter().any(|&(at, steered, effect)| (at, steered) == (pos, object) && effect.is_steering())
            };
            let steered = movements.iter().filter(|movement| is_steered(movement.from, movement.object));
            let movement = steered.min_by_key(|movement| movement.blocker.is_none())?;
            let blocker = if let Some(Blocker::Object(blocker)) = movement.blocker { Some(blocker) } else { None };
            Some(Clue {
                text: sentence(&format!("then {}", steps::one_movement(wording, &steps[later], movement))),
                line: blocker.map(|blocker| wording.layer_line(blocker)),
                step: Some(later),
                cells: vec![movement.from],
                culprit: blocker.map(|_| movement.to()),
            })
        }
        _ => None,
    })
}

/// Whether a step takes back what had been done to an object in a cell.
fn undoes(step: &Step, pos: Pos, object: Object, earlier: Effect) -> bool {
    let is_undoing =
        |&(other, later): &(Object, Effect)| other == object && (earlier != Effect::Placed || later == Effect::Removed);
    step.change_at(pos).is_some_and(|change| change.effects().iter().any(is_undoing))
}
