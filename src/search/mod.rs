//! Breadth-first, A* and greedy search over any puzzle whose states pack into words.
//!
//! Nothing here knows a game. A search allocates only when its tables grow.

mod best_first;
mod breadth_first;
mod effort;
mod limits;
mod store;

pub use best_first::best_first;
pub use breadth_first::{Layers, breadth_first};
pub use effort::effort;
pub use limits::{Limits, Stop};

/// A puzzle's states and moves. Moves are numbered in the order in which solutions are to be preferred.
///
/// Each thread of a search works on a clone.
pub trait Space: Clone + Send {
    /// Whether [`Self::estimate`] never exceeds the true distance, which makes an A* solution a shortest one.
    const ESTIMATE_IS_BOUND: bool;

    /// How many words a state has. Returning a constant lets the compiler specialise the whole search.
    fn width(&self) -> usize;

    fn start(&self) -> Vec<u64>;

    /// Adds the states that one move leads to. Returns the first move that wins, if one does.
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<Option<u8>, Stop>;

    /// About how many moves are left, at least 1. `None` is a proof that no win is left.
    fn estimate(&mut self, state: &[u64]) -> Option<u32>;
}

/// The states that come out of [`Space::expand`], with the move that leads to each.
#[derive(Default)]
pub struct Successors {
    words: Vec<u64>,
    moves: Vec<u8>,
}

impl Successors {
    #[inline(always)]
    pub fn push(&mut self, input: u8, state: &[u64]) {
        self.words.extend_from_slice(state);
        self.moves.push(input);
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.moves.clear();
    }

    #[inline(always)]
    pub fn iter(&self, width: usize) -> impl Iterator<Item = (u8, &[u64])> {
        self.moves.iter().copied().zip(self.words.chunks_exact(width))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// Whatever suits the game best.
    #[default]
    Auto,
    BreadthFirst,
    AStar,
    Greedy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub end: End,
    /// How many distinct states were stored.
    pub states: usize,
}

impl Search {
    pub fn states_to_win(&self) -> Option<usize> {
        matches!(self.end, End::Won { .. }).then_some(self.states)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Won {
        moves: Vec<u8>,
        is_shortest: bool,
    },
    /// Every state was seen, and none wins.
    Exhausted,
    /// Any solution has at least `lower_bound` moves.
    Stopped {
        lower_bound: usize,
        stop: Stop,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reach a number from 1, by adding 1 or doubling, without passing 1,000.
    #[derive(Clone)]
    struct Numbers(u64);

    impl Space for Numbers {
        const ESTIMATE_IS_BOUND: bool = true;

        fn width(&self) -> usize {
            1
        }

        fn start(&self) -> Vec<u64> {
            vec![1]
        }

        fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<Option<u8>, Stop> {
            for (input, next) in [(0, state[0] + 1), (1, state[0] * 2)] {
                match next {
                    1001.. => {}
                    _ if next == self.0 => return Ok(Some(input)),
                    _ => successors.push(input, &[next]),
                }
            }
            Ok(None)
        }

        fn estimate(&mut self, state: &[u64]) -> Option<u32> {
            (self.0 / state[0]).checked_ilog2().map(|doublings| doublings.max(1))
        }
    }

    #[test]
    fn breadth_first_finds_the_first_shortest_solution() {
        let (search, _) = breadth_first(&mut Numbers(100), &Limits::states(10_000));
        assert_eq!(search.end, End::Won { moves: vec![0, 0, 1, 1, 1, 0, 1, 1], is_shortest: true });
    }

    #[test]
    fn a_star_is_shortest_and_greedy_does_not_claim_to_be() {
        let end = |algorithm| best_first(&mut Numbers(999), algorithm, &Limits::states(10_000)).end;
        assert!(matches!(end(Algorithm::AStar), End::Won { moves, is_shortest: true } if moves.len() == 16));
        assert!(matches!(end(Algorithm::Greedy), End::Won { is_shortest: false, .. }));
    }

    #[test]
    fn only_a_complete_search_is_exhausted() {
        let search = |limits: Limits| breadth_first(&mut Numbers(5000), &limits).0;
        assert_eq!(search(Limits::states(1000)), Search { end: End::Exhausted, states: 1000 });
        assert!(matches!(search(Limits::states(999)).end, End::Stopped { stop: Stop::States, .. }));
        let tiny = Limits { bytes: 2000, ..Limits::states(1000) };
        assert!(matches!(search(tiny).end, End::Stopped { stop: Stop::Memory, .. }));
        let cancelled = Limits::states(1000);
        cancelled.monitor.cancel();
        assert_eq!(search(cancelled).end, End::Stopped { lower_bound: 1, stop: Stop::Cancelled });
    }
}
