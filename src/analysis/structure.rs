//! What a solved level's graph of states shows: its challenge, its dead ends and its other solutions.

use super::challenge::measure;
use super::dead_ends::dead_ends;
use super::graph::Graph;
use super::routes::{count_shortest, different, other_shortest};
use crate::model::{Challenge, Puzzle, ReplayEnd, Solution, Structure};
use crate::search::Limits;

/// The graph is cut off at this many states whatever the budget, so that a level's score does not depend on that.
const MOST_STATES: usize = 200_000;

fn limits_of_graph(limits: &Limits) -> Limits {
    Limits { states: limits.states.min(MOST_STATES), ..limits.clone() }
}

/// Absent if play does not begin, or chance decides how.
pub fn structure(puzzle: &dyn Puzzle, solution: &Solution, limits: &Limits) -> Option<Structure> {
    let moves = puzzle.read_moves(&solution.moves)?;
    let limits = limits_of_graph(limits);
    let space = &mut *puzzle.probe().space(&[], &limits)?;
    let graph = Graph::explore(space, &limits);
    let regions = graph.regions();
    // The graph leaves out decorations, so a route only counts once it has won the whole game.
    let verified = |routes: Vec<Vec<u8>>| {
        let limits = Limits::cancelled_by(&limits.monitor);
        let wins = |moves: &&Vec<u8>| puzzle.replay(moves, &limits).is_ok_and(|replay| replay.end == ReplayEnd::Won);
        routes.iter().filter(wins).map(|moves| puzzle.write_moves(moves)).collect()
    };
    let holds_shortest = solution.is_shortest && graph.moves_to_win(0) == Some(moves.len());
    Some(Structure {
        challenge: measure(space, &graph, &regions, &moves, solution.is_shortest),
        dead_ends: dead_ends(puzzle, space, &graph),
        shortest_count: if holds_shortest { count_shortest(&graph) } else { None },
        other_shortest: if holds_shortest { verified(other_shortest(&graph, &moves)) } else { Vec::new() },
        different: if holds_shortest { verified(different(&graph, &regions, &moves)) } else { Vec::new() },
    })
}

/// The challenge of [`structure`] alone, for a caller that tries many levels.
pub fn challenge(puzzle: &dyn Puzzle, moves: &[u8], is_shortest: bool, limits: &Limits) -> Option<Challenge> {
    let limits = limits_of_graph(limits);
    let space = &mut *puzzle.probe().space(&[], &limits)?;
    let graph = Graph::explore(space, &limits);
    Some(measure(space, &graph, &graph.regions(), moves, is_shortest))
}
