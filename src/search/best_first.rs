//! A* and greedy search, which follow a puzzle's own estimate of the moves left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::hash;
use super::tree::{Arrival, Tree};
use super::{Algorithm, End, Limits, Search, Space, Stop, Successors};

/// Ordered by priority. Ties go to the deeper state, and then to the older, so every run is the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    priority: Reverse<u32>,
    cost: u32,
    index: Reverse<u32>,
}

pub fn best_first<S: Space>(space: &mut S, algorithm: Algorithm, limits: &Limits) -> Search {
    let is_greedy = algorithm == Algorithm::Greedy;
    let is_exact = !is_greedy && space.estimate_is_lower_bound();
    let width = space.width();
    let mut tree = Tree::new(&space.start());
    let mut open = BinaryHeap::from([Open { priority: Reverse(1), cost: 0, index: Reverse(0) }]);
    let mut successors = Successors::default();
    // The cheapest win so far. An exact search goes on until nothing that is open could beat it.
    let mut best: Option<Arrival> = None;
    let mut has_cut_a_route = false;
    let mut work = 0;
    let won = |tree: &Tree, space: &mut S, last| match tree.route(space, last) {
        Ok(moves) => End::Won { moves, is_shortest: is_exact },
        Err(stop) => End::Stopped { lower_bound: 1, stop },
    };
    let end = loop {
        let Some(Open { priority: Reverse(priority), cost, index: Reverse(parent) }) = open.pop() else {
            break match best {
                Some(last) => won(&tree, space, last),
                None if has_cut_a_route => {
                    End::Stopped { lower_bound: if is_exact { limits.moves + 1 } else { 1 }, stop: Stop::Moves }
                }
                None => End::Exhausted,
            };
        };
        if cost > tree.arrivals[parent as usize].cost {
            continue;
        }
        successors.clear();
        let expanded = space.expand(tree.store.get_sized(parent as usize, width), &mut successors);
        for win in successors.goals().iter().map(|&edge| tree.arrival(parent, edge)) {
            if win.cost as usize > limits.moves {
                has_cut_a_route = true;
            } else if best.is_none_or(|best| win.cost < best.cost) {
                best = Some(win);
            }
        }
        if let Some(last) = best.filter(|best| !is_exact || best.cost <= priority) {
            break won(&tree, space, last);
        }
        work += successors.work();
        let more = successors.states(width).len();
        let bytes = tree.bytes_with(more) + open.len() * size_of::<Open>();
        let checks = limits.check_work(work).and(expanded).and(limits.check_states(tree.store.len()));
        if let Err(stop) = checks.and_then(|()| limits.check(tree.store.len(), bytes)) {
            let lower_bound = if is_exact { (priority as usize).min(limits.moves.saturating_add(1)) } else { 1 };
            break End::Stopped { lower_bound, stop };
        }
        tree.store.reserve(more, width);
        for (edge, state) in successors.states(width) {
            let arrival = tree.arrival(parent, edge);
            if arrival.cost as usize >= limits.moves {
                has_cut_a_route = true;
                continue;
            }
            let (index, is_new) = tree.store.insert(state, hash(state));
            if is_new {
                tree.arrivals.push(arrival);
            } else if !is_greedy && arrival.cost < tree.arrivals[index].cost {
                tree.arrivals[index] = arrival;
            } else {
                continue;
            }
            if !space.is_dead(state) {
                let estimate = space.estimate(state);
                let priority = if is_greedy { estimate } else { estimate.saturating_add(arrival.cost) };
                open.push(Open { priority: Reverse(priority), cost: arrival.cost, index: Reverse(index as u32) });
            }
        }
    };
    Search { end, states: tree.store.len().min(limits.states.max(1)), work: work.min(limits.work) }
}
