//! The searches on a puzzle of numbers.

use super::*;
use crate::base::Board;

/// Reach a number from 1, by adding 1 or doubling, without passing 1,000.
#[derive(Clone)]
struct Numbers {
    goal: u64,
    cost_of_doubling: u16,
}

fn numbers(goal: u64) -> Numbers {
    Numbers { goal, cost_of_doubling: 1 }
}

impl Space for Numbers {
    fn width(&self) -> usize {
        1
    }

    fn start(&self) -> Vec<u64> {
        vec![1]
    }

    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        successors.add_work(10);
        for (edge, next) in
            [(Edge::of_move(0), state[0] + 1), (Edge { input: 1, cost: self.cost_of_doubling }, state[0] * 2)]
        {
            match next {
                1001.. => {}
                _ if next == self.goal => successors.push_goal(edge),
                _ => successors.push(edge, &[next]),
            }
        }
        Ok(())
    }

    fn has_unit_costs(&self) -> bool {
        self.cost_of_doubling == 1
    }

    fn is_dead(&mut self, state: &[u64]) -> bool {
        state[0] > self.goal
    }

    fn estimate(&mut self, state: &[u64]) -> u32 {
        (self.goal / state[0]).ilog2().max(1)
    }

    fn estimate_is_lower_bound(&self) -> bool {
        true
    }

    fn board(&mut self, state: &[u64]) -> Board {
        Board::from_fn(1, 1, |_, objects| objects.push(state[0] as usize))
    }
}

#[test]
fn breadth_first_finds_the_first_shortest_solution() {
    let search = numbers(100).search(Algorithm::BreadthFirst, &Limits::states(10_000));
    assert_eq!(search.end, End::Won { moves: vec![0, 0, 1, 1, 1, 0, 1, 1], is_shortest: true });
}

#[test]
fn a_star_is_shortest_and_greedy_does_not_claim_to_be() {
    let end = |algorithm| numbers(999).search(algorithm, &Limits::states(10_000)).end;
    assert!(matches!(end(Algorithm::AStar), End::Won { moves, is_shortest: true } if moves.len() == 16));
    assert!(matches!(end(Algorithm::Greedy), End::Won { is_shortest: false, .. }));
}

#[test]
fn a_star_finds_the_cheapest_route_when_edges_differ_in_cost() {
    let end = |algorithm| Numbers { goal: 8, cost_of_doubling: 5 }.search(algorithm, &Limits::states(10_000)).end;
    assert_eq!(end(Algorithm::AStar), End::Won { moves: vec![0; 7], is_shortest: true });
    assert_eq!(end(Algorithm::BreadthFirst), End::Won { moves: vec![0, 1, 1], is_shortest: false });
}

#[test]
fn only_a_complete_search_is_exhausted() {
    let search = |limits: Limits| numbers(5000).search(Algorithm::BreadthFirst, &limits);
    assert_eq!(search(Limits::states(1000)), Search { end: End::Exhausted, states: 1000, work: 10_000 });
    assert!(matches!(search(Limits::states(999)).end, End::Stopped { stop: Stop::States, .. }));
    let tiny = Limits { bytes: 2000, ..Limits::states(1000) };
    assert!(matches!(search(tiny).end, End::Stopped { stop: Stop::Memory, .. }));
    let cancelled = Limits::states(1000);
    cancelled.monitor.cancel();
    assert_eq!(search(cancelled).end, End::Stopped { lower_bound: 1, stop: Stop::Cancelled });
}

#[test]
fn every_search_keeps_to_the_limit_on_moves() {
    for algorithm in [Algorithm::BreadthFirst, Algorithm::AStar, Algorithm::Greedy] {
        let end = |moves| numbers(8).search(algorithm, &Limits { moves, ..Limits::states(10_000) }).end;
        assert!(matches!(end(2), End::Stopped { stop: Stop::Moves, lower_bound: ..=3 }), "{algorithm:?}: {:?}", end(2));
        assert!(matches!(end(3), End::Won { moves, .. } if moves.len() == 3), "{algorithm:?}");
    }
}

#[test]
fn every_search_keeps_to_the_limit_on_work() {
    for algorithm in [Algorithm::BreadthFirst, Algorithm::AStar, Algorithm::Greedy] {
        let search = numbers(5000).search(algorithm, &Limits { work: 500, ..Limits::states(10_000) });
        assert!(matches!(search.end, End::Stopped { stop: Stop::Work, .. }), "{algorithm:?}");
        assert!(search.work == 500 && search.states <= 101, "{algorithm:?}: {search:?}");
    }
}

#[test]
fn shortest_solutions_are_counted_over_any_space() {
    // From 1, adding and doubling both give 2. After that, only doubling is short enough.
    let count = |goal| numbers(goal).count_shortest(&Limits::states(10_000));
    assert_eq!([count(2), count(8), count(5000)], [Some(2), Some(2), None]);
}
