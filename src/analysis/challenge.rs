//! How hard people are likely to find a level.
//!
//! The weights are rounded from a fit to how often people failed Sokoban levels online. `docs/design.md` gives the data.

use super::graph::{Graph, Node};
use super::routes::follow;
use crate::model::{Challenge, WatchedSpace};
use crate::search::{Limits, Successors};

/// How many steps a random player is given for each one of the solution.
const STEPS_ALLOWED: usize = 4;
/// How many sums it may take to follow a random player, which comes to a tenth of a second or two.
const MOST_SUMS: usize = 100_000_000;
/// The graph is cut off at this many states whatever the budget, so that a level's score does not depend on that.
const MOST_STATES: usize = 200_000;

/// Measures the challenge of a level that some moves solve, and returns the graph that it explored for that.
pub fn measure(space: &mut dyn WatchedSpace, moves: &[u8], is_shortest: bool, limits: &Limits) -> (Challenge, Graph) {
    // This goes first, since the graph may take all the time that there is.
    let stalled = stalled_moves(space, moves);
    let graph = Graph::explore(space, &Limits { states: limits.states.min(MOST_STATES), ..limits.clone() });
    let risk = risk(&graph, moves);
    let dead_share = dead_share(&graph);
    let raw = (1.0 + stalled as f64).log2() + 2.0 * (1.0 + risk).log2() + 1.5 * dead_share;
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    let challenge = Challenge {
        score: rounded(10.0 / (1.0 + (4.0 - raw / 2.0).exp2())),
        length: moves.len(),
        stalled,
        risk: rounded(risk),
        dead_share: rounded(dead_share),
        is_estimate: graph.stop.is_some() || !is_shortest || space.has_met_chance(),
    };
    (challenge, graph)
}

/// Counts the moves of a solution after which the goal looks no nearer than it has looked before.
fn stalled_moves(space: &mut dyn WatchedSpace, moves: &[u8]) -> usize {
    let mut state = space.start();
    let mut nearest = space.estimate(&state);
    let mut successors = Successors::default();
    // The last move wins, which is progress.
    let is_stalled = |&&input: &&u8| {
        successors.clear();
        // If a limit ends the expansion, the moves that it did not get to count as stalled.
        _ = space.expand(&state, &mut successors);
        if let Some((_, next)) = successors.states(state.len()).find(|(edge, _)| edge.input == input) {
            next.clone_into(&mut state);
        }
        let before = nearest;
        nearest = nearest.min(space.estimate(&state));
        nearest == before
    };
    moves[..moves.len().saturating_sub(1)].iter().filter(is_stalled).count()
}

/// The states that a player would consider: those that are known, and are not plainly lost.
fn is_considered(graph: &Graph, node: Node) -> bool {
    graph.expanded().contains(&node) && !graph.is_plainly_dead(node)
}

/// The share of the considered states that are proven to be lost.
fn dead_share(graph: &Graph) -> f64 {
    let considered = || graph.expanded().filter(|&node| is_considered(graph, node));
    considered().filter(|&node| graph.is_dead(node)).count() as f64 / considered().count().max(1) as f64
}

/// The bits of luck that a player needs for each step of the solution, who takes steps at random but none that plainly
/// loses. A step is a move from one region to another. In a graph that is cut off, getting as far as the graph holds the
/// solution counts as a win.
fn risk(graph: &Graph, moves: &[u8]) -> f64 {
    let regions = &graph.regions();
    // The win is a region of its own, after the last.
    let win = graph.len();
    let region_of = |to: Option<Node>| to.map_or(Some(win), |node| is_considered(graph, node).then(|| regions[node]));
    let mut exits: Vec<_> = graph
        .expanded()
        .flat_map(|from| graph.links(from).filter_map(move |link| Some((regions[from], region_of(link.to())?))))
        .filter(|(from, to)| from != to)
        .collect();
    exits.sort_unstable();
    exits.dedup();
    let mut route = vec![regions[0]];
    route.extend(follow(graph, moves).map_while(|(_, link)| region_of(link.to())));
    route.dedup();
    route.truncate(2 + MOST_SUMS / (STEPS_ALLOWED * exits.len().max(1)));
    let (steps, goal) = (route.len() - 1, route[route.len() - 1]);
    if steps == 0 {
        return 0.0;
    }
    // For each region, the chance of a win within so many steps as there have been rounds.
    let mut chances = vec![0.0; win + 1];
    (chances[win], chances[goal]) = (1.0, 1.0);
    let mut next = chances.clone();
    for _ in 0..STEPS_ALLOWED * steps {
        for exits in exits.chunk_by(|a, b| a.0 == b.0).filter(|exits| exits[0].0 != goal) {
            next[exits[0].0] = exits.iter().map(|&(_, to)| chances[to]).sum::<f64>() / exits.len() as f64;
        }
        std::mem::swap(&mut chances, &mut next);
    }
    (1.0 / chances[regions[0]].max(f64::MIN_POSITIVE)).log2() / steps as f64
}
