//! A* and greedy search, which follow a puzzle's own estimate of the moves left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::{Store, hash};
use super::{Algorithm, Edge, End, Limits, Search, Space, Stop, Successors};

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    cost: u32,
    input: u8,
}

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
    let mut store = Store::new(width);
    let start = space.start();
    store.insert(&start, hash(&start));
    let mut arrivals = vec![Arrival { parent: 0, cost: 0, input: 0 }];
    let mut open = BinaryHeap::from([Open { priority: Reverse(1), cost: 0, index: Reverse(0) }]);
    let mut successors = Successors::default();
    // The cheapest win so far. An exact search goes on until nothing that is open could beat it.
    let mut best: Option<Arrival> = None;
    let mut has_cut_a_route = false;
    let mut work = 0;
    let won = |arrivals: &[Arrival], last| End::Won { moves: route(arrivals, last), is_shortest: is_exact };
    let end = loop {
        let Some(Open { priority: Reverse(priority), cost, index: Reverse(parent) }) = open.pop() else {
            break match best {
                Some(last) => won(&arrivals, last),
                None if has_cut_a_route => {
                    End::Stopped { lower_bound: if is_exact { limits.moves + 1 } else { 1 }, stop: Stop::Moves }
                }
                None => End::Exhausted,
            };
        };
        if cost > arrivals[parent as usize].cost {
            continue;
        }
        successors.clear();
        let expanded = space.expand(store.get_sized(parent as usize, width), &mut successors);
        let arrival = |edge: Edge| Arrival { parent, cost: cost + u32::from(edge.cost), input: edge.input };
        for win in successors.goals().iter().copied().map(arrival) {
            if win.cost as usize > limits.moves {
                has_cut_a_route = true;
            } else if best.is_none_or(|best| win.cost < best.cost) {
                best = Some(win);
            }
        }
        if let Some(last) = best.filter(|best| !is_exact || best.cost <= priority) {
            break won(&arrivals, last);
        }
        work += successors.work();
        let more = successors.states(width).len();
        let bytes = store.bytes_with(more) + size_of_val(arrivals.as_slice()) + open.len() * size_of::<Open>();
        let checks = limits.check_work(work).and(expanded).and(limits.check_states(store.len()));
        if let Err(stop) = checks.and_then(|()| limits.check(store.len(), bytes)) {
            let lower_bound = if is_exact { (priority as usize).min(limits.moves.saturating_add(1)) } else { 1 };
            break End::Stopped { lower_bound, stop };
        }
        store.reserve(more, width);
        for (edge, state) in successors.states(width) {
            let arrival = arrival(edge);
            if arrival.cost as usize >= limits.moves {
                has_cut_a_route = true;
                continue;
            }
            let (index, is_new) = store.insert(state, hash(state));
            if is_new {
                arrivals.push(arrival);
            } else if !is_greedy && arrival.cost < arrivals[index].cost {
                arrivals[index] = arrival;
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
    Search { end, states: store.len().min(limits.states.max(1)), work: work.min(limits.work) }
}

/// The moves from the start, up to and with those of `last`.
fn route(arrivals: &[Arrival], last: Arrival) -> Vec<u8> {
    let earlier = |arrival: &Arrival| (arrival.parent != 0).then(|| arrivals[arrival.parent as usize]);
    let mut moves: Vec<_> = std::iter::successors(Some(last), earlier).map(|arrival| arrival.input).collect();
    moves.reverse();
    moves
}
