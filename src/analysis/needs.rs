//! Lists all that a level needs, for a caller that changes the level and must keep that.

use super::allowance::Allowance;
use super::evidence::Evidence;
use crate::model::{Event, Outcome, Puzzle, Use};
use crate::search::Limits;

/// The rules and kinds of object that every win is proven to use. `outcome` is the level's own, and the work and the
/// time of the limits are for all the searches together.
pub fn needed_events(puzzle: &dyn Puzzle, outcome: &Outcome, limits: &Limits) -> Vec<Event> {
    let probe = &*puzzle.probe();
    let mut allowance = Allowance::new(limits);
    let mut evidence = Evidence::new(puzzle, probe, Some(outcome), &mut allowance);
    let mut used: Vec<_> = evidence.seen().filter(|event| !matches!(event, Event::Piece(..))).collect();
    allowance.settle(used.clone(), |allowance, &event| evidence.try_avoiding(&[event], allowance));
    used.retain(|&event| evidence.usage(&[event]) == Use::Needed);
    used
}
