//! Finds other ways to win a level: more shortest solutions, and longer ones that go another way.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::graph::{Graph, Link, Node};
use crate::search::ShortestPaths;

/// How many routes of each kind are looked for.
const MOST_ROUTES: usize = 4;
/// What it costs a route, in moves, to enter a region that an earlier one has used.
const COST_OF_A_USED_REGION: u32 = 4;
/// A route that is more than this many times as long as the shortest is a ramble rather than a solution.
const LONGEST_FACTOR: usize = 3;

/// The moves of a route, each with the state that it is made in.
type Route = Vec<(Node, Link)>;

/// Follows some moves from the start, for as long as the graph has them.
pub fn follow(graph: &Graph, moves: &[u8]) -> impl Iterator<Item = (Node, Link)> {
    let mut at = Some(0);
    let step = move |&input: &u8| {
        let from = at?;
        let link = graph.links(from).find(|link| link.input == input)?;
        at = link.to();
        Some((from, link))
    };
    moves.iter().map_while(step)
}

fn moves_of(route: &Route) -> Vec<u8> {
    route.iter().map(|(_, link)| link.input).collect()
}

/// Counts the shortest solutions, up to [`ShortestPaths::MOST_COUNTED`]. Absent unless the graph holds them all.
pub fn count_shortest(graph: &Graph) -> Option<u64> {
    let length = graph.moves_to_win(0)?;
    if graph.expanded().end < graph.len() && graph.depth(graph.expanded().end) < length {
        return None;
    }
    let mut counts = vec![0; graph.len()];
    for node in graph.expanded().rev().filter(|&node| graph.is_on_shortest(node)) {
        let ways: u64 = graph.links_toward_win(node).map(|link| link.to().map_or(1, |to| counts[to])).sum();
        counts[node] = ways.min(ShortestPaths::MOST_COUNTED);
    }
    Some(counts[0])
}

/// Shortest solutions besides `known`. Each makes as few as it can of the moves that those before it make.
pub fn other_shortest(graph: &Graph, known: &[u8]) -> Vec<Vec<u8>> {
    let key = |&(from, link): &(Node, Link)| (from, link.input);
    let mut used: HashSet<_> = follow(graph, known).map(|step| key(&step)).collect();
    let mut routes = Vec::new();
    while routes.len() < MOST_ROUTES {
        let cost = |from, link| {
            graph
                .links_toward_win(from)
                .any(|other| other == link)
                .then(|| u32::from(used.contains(&(from, link.input))))
        };
        let Some(route) = cheapest(graph, cost).filter(|route| route.iter().any(|step| !used.contains(&key(step))))
        else {
            break;
        };
        used.extend(route.iter().map(key));
        routes.push(moves_of(&route));
    }
    routes
}

/// Solutions that are longer than the shortest, and share at most half of their regions with any route before them.
pub fn different(graph: &Graph, known: &[u8]) -> Vec<Vec<u8>> {
    let regions = graph.regions();
    let regions_of = |route: &Route| HashSet::<Node>::from_iter(route.iter().map(|&(from, _)| regions[from]));
    let mut earlier = vec![regions_of(&follow(graph, known).collect())];
    let mut uses = vec![0; graph.len()];
    earlier.iter().flatten().for_each(|&region| uses[region] += 1);
    let mut routes = Vec::new();
    // A try that finds a route too like the others still makes its regions cost more, so the next may differ.
    for _ in 0..2 * MOST_ROUTES {
        let cost = |from: Node, link: Link| {
            let entered = link.to().map(|to| regions[to]).filter(|&region| region != regions[from]);
            Some(1 + entered.map_or(0, |region| COST_OF_A_USED_REGION * uses[region]))
        };
        let Some(route) = cheapest(graph, cost).filter(|_| routes.len() < MOST_ROUTES) else { break };
        let own = regions_of(&route);
        own.iter().for_each(|&region| uses[region] += 1);
        let is_unlike = |other: &HashSet<Node>| 2 * own.intersection(other).count() <= own.len().max(other.len());
        if (known.len() + 1..=LONGEST_FACTOR * known.len()).contains(&route.len()) && earlier.iter().all(is_unlike) {
            routes.push(moves_of(&route));
            earlier.push(own);
        }
    }
    routes.sort_by_key(Vec::len);
    routes
}

/// The win whose moves cost least. A move without a cost is not taken.
fn cheapest(graph: &Graph, cost_of: impl Fn(Node, Link) -> Option<u32>) -> Option<Route> {
    // The win is numbered after the last state.
    let win = graph.len();
    let mut best: Vec<Option<(u32, Node, Link)>> = vec![None; win + 1];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, node))) = open.pop().filter(|&Reverse((_, node))| node != win) {
        if best[node].is_some_and(|(least, ..)| least < cost) {
            continue;
        }
        for link in
            graph.links(node).filter(|link| link.to().is_none_or(|to| to > 0 && graph.moves_to_win(to).is_some()))
        {
            let next = link.to().unwrap_or(win);
            if let Some(total) = cost_of(node, link).map(|more| cost + more)
                && best[next].is_none_or(|(least, ..)| total < least)
            {
                best[next] = Some((total, node, link));
                open.push(Reverse((total, next)));
            }
        }
    }
    let steps = std::iter::successors(Some(best[win]?), |&(_, from, _)| best[from]);
    let mut route: Route = steps.map(|(_, from, link)| (from, link)).collect();
    route.reverse();
    Some(route)
}
