//! Finds where a level can be lost without being over, and how long that can go unnoticed.

use std::collections::{BTreeMap, HashSet};

use super::graph::{Graph, Link, Node};
use crate::base::Pos;
use crate::model::{DeadEnds, Puzzle, WatchedSpace};

/// How many cells of boards are drawn to see where dead ends begin, which comes to a few hundredths of a second.
const MOST_CELLS_DRAWN: usize = 1_000_000;
/// How many states are visited to find the dead end that goes on for longest.
const MOST_VISITS: usize = 500_000;

/// The dead ends of a level that can be won. Absent if none is proven.
pub fn dead_ends(puzzle: &dyn Puzzle, space: &mut dyn WatchedSpace, graph: &Graph) -> Option<DeadEnds> {
    // A move that was left out may lead to a win.
    if space.has_met_chance() {
        return None;
    }
    // States are numbered by depth, so the earliest moves come first.
    let entrances = || {
        let alive = graph.expanded().filter(|&node| !graph.is_dead(node));
        let moves = alive.flat_map(|from| graph.links(from).filter_map(move |link| Some((from, link.to()?))));
        moves.filter(|&(_, to)| graph.is_dead(to))
    };
    let (_, soonest) = entrances().next()?;
    let (mut deepest, mut depth) = (soonest, 0);
    let mut visited = HashSet::new();
    let mut visits = 0;
    for (_, entrance) in entrances().filter(|&(_, to)| !graph.is_plainly_dead(to)) {
        visited.clear();
        let reach = farthest(graph, entrance, &mut visited);
        if reach > depth {
            (deepest, depth) = (entrance, reach);
        }
        visits += visited.len();
        if visits > MOST_VISITS {
            break;
        }
    }
    let (width, height) = space.board(graph.state(0)).size();
    let mut cells = BTreeMap::new();
    for (from, to) in entrances().take(MOST_CELLS_DRAWN / (2 * width * height)) {
        cells.extend(
            place_of_move(space, graph, from, to)
                .filter(|pos| !cells.contains_key(pos))
                .map(|pos| (pos, graph.depth(from) + 1)),
        );
    }
    Some(DeadEnds {
        soonest: puzzle.write_moves(&graph.route_to(soonest)),
        deepest: puzzle.write_moves(&graph.route_to(deepest)),
        depth,
        entrances: cells.into_iter().collect(),
    })
}

/// The most moves that it takes to get from a dead state to another that is not plainly dead.
fn farthest(graph: &Graph, start: Node, visited: &mut HashSet<Node>) -> usize {
    visited.insert(start);
    let layers = std::iter::successors(Some(vec![start]), |layer| {
        let next = layer.iter().flat_map(|&node| graph.links(node).filter_map(Link::to));
        let next: Vec<_> = next.filter(|&node| !graph.is_plainly_dead(node) && visited.insert(node)).collect();
        (!next.is_empty()).then_some(next)
    });
    layers.count() - 1
}

/// The cell that shows a move best: where it put a piece, or else where it changed one, or else where the player is.
fn place_of_move(space: &mut dyn WatchedSpace, graph: &Graph, from: Node, to: Node) -> Option<Pos> {
    let [before, after] = [from, to].map(|node| space.board(graph.state(node)));
    let changed = space.changed_cells(&before, &after);
    let is_new = |pos, object| !space.is_player(object) && !before.at(pos).contains(&object);
    let gained = changed.iter().find(|&&pos| after.at(pos).iter().any(|&object| is_new(pos, object)));
    let players =
        after.iter().chain(before.iter()).filter(|(_, objects)| objects.iter().any(|&object| space.is_player(object)));
    gained.or(changed.first()).copied().or(players.map(|(pos, _)| pos).next())
}
