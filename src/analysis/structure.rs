//! What a solved level's graph of states shows: its challenge, its dead ends and its other solutions.

use super::challenge::measure;
use super::dead_ends::dead_ends;
use super::routes::{count_shortest, different, other_shortest};
use crate::model::{Challenge, Outcome, Puzzle, ReplayEnd, Structure};
use crate::search::Limits;

/// The graph gets the work that the verdict left, but at least one part in so many. It holds every state of that search,
/// so after a long one it could not be completed anyway.
const LEAST_SHARE: u64 = 16;

/// Absent if the level is not solved, play does not begin, or chance decides how.
pub fn structure(puzzle: &dyn Puzzle, outcome: &Outcome, limits: &Limits) -> Option<Structure> {
    let solution = outcome.solution()?;
    let limits =
        &Limits { work: limits.work.saturating_sub(outcome.work).max(limits.work / LEAST_SHARE), ..limits.clone() };
    let moves = puzzle.read_moves(&solution.moves)?;
    let space = &mut *puzzle.probe().space(&[], limits)?;
    let (challenge, graph) = measure(space, &moves, solution.is_shortest, limits);
    // The graph leaves out decorations, so a route only counts once it has won the whole game.
    let verified = |routes: Vec<Vec<u8>>| {
        let limits = Limits::cancelled_by(&limits.monitor);
        let wins = |moves: &&Vec<u8>| puzzle.replay(moves, &limits).is_ok_and(|replay| replay.end == ReplayEnd::Won);
        routes.iter().filter(wins).map(|moves| puzzle.write_moves(moves)).collect()
    };
    let holds_shortest = solution.is_shortest && graph.moves_to_win(0) == Some(moves.len());
    Some(Structure {
        challenge,
        dead_ends: dead_ends(puzzle, space, &graph),
        shortest_count: if holds_shortest { count_shortest(&graph) } else { None },
        other_shortest: if holds_shortest { verified(other_shortest(&graph, &moves)) } else { Vec::new() },
        different: if holds_shortest { verified(different(&graph, &moves)) } else { Vec::new() },
    })
}

/// The challenge of [`structure`] alone, for a caller that tries many levels.
pub fn challenge(puzzle: &dyn Puzzle, moves: &[u8], is_shortest: bool, limits: &Limits) -> Option<Challenge> {
    let space = &mut *puzzle.probe().space(&[], limits)?;
    Some(measure(space, moves, is_shortest, limits).0)
}
