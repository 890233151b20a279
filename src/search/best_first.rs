//! A* and greedy search, which follow a puzzle's own estimate of the moves left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::{Store, hash};
use super::{Algorithm, End, Limits, Search, Space, Stop, Successors};

/// The best known way to a state.
#[derive(Clone, Copy)]
struct Arrival {
    parent: u32,
    moves: u32,
    input: u8,
}

/// Ordered by priority. Ties go to the deeper state, and then to the older, so every run is the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    priority: Reverse<u32>,
    moves: u32,
    index: Reverse<u32>,
}

pub fn best_first<S: Space>(space: &mut S, algorithm: Algorithm, limits: &Limits) -> Search {
    let is_greedy = algorithm == Algorithm::Greedy;
    let is_exact = !is_greedy && S::ESTIMATE_IS_BOUND;
    let width = space.width();
    let mut store = Store::new(width);
    let start = space.start();
    store.insert(&start, hash(&start));
    let mut arrivals = vec![Arrival { parent: 0, moves: 0, input: 0 }];
    let mut open = BinaryHeap::from([Open { priority: Reverse(1), moves: 0, index: Reverse(0) }]);
    let mut successors = Successors::default();
    let end = loop {
        let Some(Open { priority: Reverse(priority), moves, index: Reverse(parent) }) = open.pop() else {
            break End::Exhausted;
        };
        if moves > arrivals[parent as usize].moves {
            continue;
        }
        successors.clear();
        let stopped = |stop| End::Stopped { lower_bound: if is_exact { priority as usize } else { 1 }, stop };
        match space.expand(store.get_sized(parent as usize, width), &mut successors) {
            Ok(Some(input)) => break End::Won { moves: route(&arrivals, parent, input), is_shortest: is_exact },
            Ok(None) => {}
            Err(stop) => break stopped(stop),
        }
        let more = successors.moves.len();
        let bytes = store.bytes_with(more) + size_of_val(arrivals.as_slice()) + open.len() * size_of::<Open>();
        let within_budget =
            if store.len() > limits.states.min(Store::MOST_STATES) { Err(Stop::States) } else { Ok(()) };
        if let Err(stop) = within_budget.and_then(|()| limits.check(store.len(), bytes)) {
            break stopped(stop);
        }
        store.reserve(more, width);
        for (input, state) in successors.iter(width) {
            let arrival = Arrival { parent, moves: moves + 1, input };
            let (index, is_new) = store.insert(state, hash(state));
            if is_new {
                arrivals.push(arrival);
            } else if !is_greedy && arrival.moves < arrivals[index].moves {
                arrivals[index] = arrival;
            } else {
                continue;
            }
            if let Some(estimate) = space.estimate(state) {
                let priority = if is_greedy { estimate } else { estimate.saturating_add(arrival.moves) };
                open.push(Open { priority: Reverse(priority), moves: arrival.moves, index: Reverse(index as u32) });
            }
        }
    };
    Search { end, states: store.len().min(limits.states.max(1)) }
}

fn route(arrivals: &[Arrival], last: u32, winning_input: u8) -> Vec<u8> {
    let mut moves = vec![winning_input];
    let mut at = last;
    while at != 0 {
        let arrival = arrivals[at as usize];
        moves.push(arrival.input);
        at = arrival.parent;
    }
    moves.reverse();
    moves
}
