//! Finds the rules that fire in no level of a game.

use std::sync::Arc;

use super::allowance::Allowance;
use super::evidence::Evidence;
use crate::model::{Event, Outcome, Puzzle};
use crate::search::Limits;

pub type SearchedLevel = (Arc<dyn Puzzle>, Arc<Outcome>);

/// The numbers of the rules that are proven to fire in none of some levels. The work and the time of the limits are for
/// all the searches together.
pub fn unfired_rules(levels: &[SearchedLevel], limits: &Limits) -> Vec<usize> {
    let mut allowance = Allowance::new(limits);
    let rule_count = levels.first().map_or(0, |(puzzle, _)| puzzle.probe().rule_count());
    let mut open: Vec<_> = (0..rule_count).map(Event::Rule).collect();
    // Most rules fire in some solution, which is far cheaper to see than that they cannot fire in the levels before it.
    for (puzzle, outcome) in levels.iter().filter(|(_, outcome)| outcome.solution().is_some()) {
        if open.is_empty() || allowance.is_spent() {
            return Vec::new();
        }
        let probe = puzzle.probe();
        let evidence = Evidence::new(&**puzzle, &*probe, Some(outcome), &mut allowance);
        open.retain(|&event| !evidence.has_seen(event));
    }
    // The largest levels come last, so that the budget is spent on them only for the rules that are left by then.
    let mut by_size: Vec<_> = levels.iter().collect();
    by_size.sort_by_key(|(_, outcome)| (!outcome.is_settled, outcome.states));
    for (index, (puzzle, outcome)) in by_size.into_iter().enumerate() {
        if open.is_empty() || allowance.is_spent() {
            return Vec::new();
        }
        // Each level leaves as much for each of the others, since a rule must be proven not to fire in them all.
        allowance.share(levels.len() - index, |share| keep_impossible(&mut open, &**puzzle, outcome, share));
    }
    (0..rule_count).filter(|&number| open.contains(&Event::Rule(number))).collect()
}

/// Keeps the events that are proven to happen in no play of a level.
fn keep_impossible(events: &mut Vec<Event>, puzzle: &dyn Puzzle, outcome: &Outcome, allowance: &mut Allowance) {
    let probe = puzzle.probe();
    let mut evidence = Evidence::new(puzzle, &*probe, Some(outcome), allowance);
    if events.iter().any(|&event| !evidence.is_impossible(event)) {
        evidence.wander(allowance);
        let questions = [&events[..]].into_iter().chain(events.chunks(1).filter(|_| events.len() > 1)).collect();
        allowance.settle(questions, |allowance, events| evidence.try_seeking(events, allowance));
    }
    events.retain(|&event| evidence.is_impossible(event));
}
