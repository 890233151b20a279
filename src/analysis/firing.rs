//! Finds the shortest play that fires a rule, in any of some levels.

use std::sync::Arc;

use super::allowance::Allowance;
use crate::model::{Event, Puzzle, Reason, Request, Solution, Verdict};
use crate::search::{Algorithm, Limits, Stop};

pub enum Firing {
    /// The last of the moves fires it, in the level with this index among those that were searched.
    Found { level: usize, solution: Solution },
    /// It is proven that no play fires it.
    Never,
    /// No play was found, and the level with this index is the first whose search has no verdict.
    Unknown { level: usize, reason: Reason },
}

/// The work and the time of the limits are for all the searches together.
pub fn shortest_firing(levels: &[Arc<dyn Puzzle>], rule: usize, limits: &Limits) -> Firing {
    let event = Event::Rule(rule);
    let unsearched = Verdict::Unknown { lower_bound: 0, reason: Reason::Stopped(Stop::Work) };
    let mut verdicts = vec![unsearched; levels.len()];
    let mut allowance = if levels.len() == 1 { Allowance::for_one_search(limits) } else { Allowance::new(limits) };
    allowance.settle((0..levels.len()).collect(), |allowance, &level| {
        let bound = shortest(&verdicts).map_or(usize::MAX, |(_, solution)| solution.length());
        rules_out_shorter(&verdicts[level], bound)
            || search(&*levels[level], event, bound, &mut verdicts[level], allowance)
    });

    if let Some((level, solution)) = shortest(&verdicts) {
        let is_shortest = verdicts.iter().all(|verdict| rules_out_shorter(verdict, solution.length()));
        return Firing::Found { level, solution: Solution { is_shortest, ..solution.clone() } };
    }
    let unknown = |(level, verdict): (usize, &Verdict)| match *verdict {
        Verdict::Unknown { reason, .. } => {
            Some(Firing::Unknown { level, reason: limits.check_time().err().map_or(reason, Reason::Stopped) })
        }
        _ => None,
    };
    verdicts.iter().enumerate().find_map(unknown).unwrap_or(Firing::Never)
}

/// Improves the verdict on one level, given the length of the shortest route in any. Returns whether it is final.
fn search(level: &dyn Puzzle, event: Event, bound: usize, verdict: &mut Verdict, allowance: &mut Allowance) -> bool {
    let probe = level.probe();
    if probe.is_impossible(event) {
        *verdict = Verdict::Unsolvable;
        return true;
    }
    // Once there is a route, it is mostly quickest to try all the plays that are shorter.
    let shorter = (bound < usize::MAX).then_some((Algorithm::BreadthFirst, bound - 1));
    shorter.into_iter().chain([(Algorithm::Auto, usize::MAX)]).any(|(algorithm, moves)| {
        let request = |limits| Request { algorithm, ..Request::verdict(Limits { moves, ..limits }) };
        let outcome = allowance.solve(|limits| probe.solve_seeking(&[event], &request(limits)));
        // A search may be cut short, and must not replace a route that an earlier one found.
        match (&mut *verdict, outcome.verdict) {
            (Verdict::Solved(known), Verdict::Unknown { lower_bound, .. }) => {
                known.is_shortest = lower_bound >= known.length()
            }
            (Verdict::Solved(known), Verdict::Solved(found)) if found.length() > known.length() => {}
            (known, found) => *known = found,
        }
        outcome.is_settled || rules_out_shorter(verdict, bound)
    })
}

/// The shortest route so far, with the index of its level.
fn shortest(verdicts: &[Verdict]) -> Option<(usize, &Solution)> {
    let routes = verdicts.iter().enumerate().filter_map(|(level, verdict)| match verdict {
        Verdict::Solved(solution) => Some((level, solution)),
        _ => None,
    });
    routes.min_by_key(|(_, solution)| solution.length())
}

/// Whether a verdict proves that its level has no route of fewer moves than this.
fn rules_out_shorter(verdict: &Verdict, length: usize) -> bool {
    match verdict {
        // A route of one move or more shows that the opening turn does not fire the rule.
        Verdict::Solved(solution) => solution.is_shortest || length <= solution.length().min(1),
        Verdict::Unsolvable => true,
        Verdict::Unknown { lower_bound, .. } => *lower_bound >= length,
    }
}
