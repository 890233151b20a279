//! Checks what a designer has said that a level needs and avoids.

use super::allowance::Allowance;
use super::graph::Graph;
use crate::base::words::quoted;
use crate::base::{Finding, declare_lint};
use crate::model::{Check, Claim, ClaimKind, Event, Outcome, Probe, Puzzle, Reason, ReplayEnd, Request, Verdict};
use crate::search::{Limits, Stop};

declare_lint! {
    /// The level can be won without something that it `needs`, or a shortest solution uses something that it `avoids`.
    ///
    /// The message gives the route, and the board plays it. Close that route, or change what the level says of itself.
    INTENT_BROKEN: Error;

    /// The search ended before it could tell whether the level `needs` or `avoids` something, as it says it does.
    ///
    /// Raise the normal budget, or make the level smaller.
    INTENT_UNCHECKED: Hint;
}

/// Checks each claim of a level. The limits are for each search.
pub fn check_claims(puzzle: &dyn Puzzle, claims: &[Claim], limits: &Limits) -> Vec<Check> {
    let probe = &*puzzle.probe();
    let request = Request::verdict(limits.clone());
    let outcome = std::cell::LazyCell::new(|| puzzle.solve(&request));
    let check = |claim: &Claim| {
        let counterexample = match claim.kind {
            ClaimKind::Needs => match probe.solve_avoiding(&claim.events, &request).verdict {
                Verdict::Solved(solution) => Ok(Some(solution.moves)),
                Verdict::Unsolvable => Ok(None),
                Verdict::Unknown { reason, .. } => Err(reason),
            },
            ClaimKind::Avoids => {
                shortest_using(puzzle, probe, &outcome, &claim.events, &mut Allowance::for_one_search(limits))
            }
        };
        counterexample.map_or_else(Check::Unknown, |moves| moves.map_or(Check::Holds, Check::Broken))
    };
    claims.iter().map(check).collect()
}

/// A shortest solution in which one of some events happens, or `None` if it is proven that there is none. The error
/// says why that is not known.
pub(super) fn shortest_using(
    puzzle: &dyn Puzzle,
    probe: &dyn Probe,
    outcome: &Outcome,
    events: &[Event],
    allowance: &mut Allowance,
) -> Result<Option<String>, Reason> {
    let solution = match &outcome.verdict {
        _ if events.iter().all(|&event| probe.is_impossible(event)) => return Ok(None),
        Verdict::Unsolvable => return Ok(None),
        Verdict::Unknown { reason, .. } => return Err(*reason),
        Verdict::Solved(solution) if !solution.is_shortest => return Err(Reason::Stopped(Stop::Work)),
        Verdict::Solved(solution) => solution,
    };
    let limits = Limits { moves: solution.length(), ..allowance.limits() };
    let log = probe.log_events(&puzzle.read_moves(&solution.moves).unwrap_or_default(), &limits);
    allowance.charge(0, log.work);
    if log.has_any(events) {
        return Ok(Some(solution.moves.clone()));
    }
    if log.is_sure_win && solution.length() == 0 {
        return Ok(None);
    }
    let mut space = probe.space(events, &limits).ok_or(Reason::Random)?;
    let graph = Graph::explore(&mut *space, &limits);
    allowance.charge(graph.len(), graph.work);
    for (from, link) in graph.shortest_links() {
        if space.is_watched(graph.state(from), link.input).map_err(Reason::Stopped)? {
            // The graph leaves out decorations, so a route only counts once it has won the whole game.
            let moves = graph.route_through(from, link);
            let replay = puzzle.replay(&moves, &Limits::cancelled_by(&limits.monitor)).map_err(Reason::Stopped)?;
            let is_won = replay.end == ReplayEnd::Won;
            return if is_won { Ok(Some(puzzle.write_moves(&moves))) } else { Err(Reason::Stopped(Stop::Runaway)) };
        }
    }
    match graph.stop {
        None | Some(Stop::Moves) => Ok(None),
        Some(stop) => Err(Reason::Stopped(stop)),
    }
}

/// The findings about a level's claims, given the check of each.
pub fn intent_findings(claims: &[Claim], checks: &[Check]) -> Vec<Finding> {
    let finding = |(claim, check): (&Claim, &Check)| {
        let (name, key) = (quoted(&claim.name.value), claim.kind.key());
        let finding = match (check, claim.kind) {
            (Check::Holds, _) => return None,
            (Check::Broken(moves), kind) => {
                let route = if moves.is_empty() { "it wins before the first move" } else { moves };
                let message = match kind {
                    ClaimKind::Needs => format!("this level needs {name}, but can be won without using it: {route}"),
                    ClaimKind::Avoids => format!("this level avoids {name}, but a shortest solution uses it: {route}"),
                };
                Finding::new(&INTENT_BROKEN, claim.name.range, message).detail("moves", moves.as_str())
            }
            (Check::Unknown(reason), _) => {
                let message = format!("it is not known whether this level {key} {name}: {reason}");
                Finding::new(&INTENT_UNCHECKED, claim.name.range, message)
            }
        };
        Some(finding.detail(key, claim.name.value.as_str()))
    };
    claims.iter().zip(checks).filter_map(finding).collect()
}
