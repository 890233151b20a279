//! A puzzle's state space, which is all that a search knows of a game.

use super::best_first::best_first;
use super::{Algorithm, End, Limits, Search, ShortestPaths, Stop, breadth_first};
use crate::base::Board;

/// A puzzle's states, and the moves between them. A state is a fixed number of words that only its space can read.
pub trait Space: Send {
    /// How many words a state has. Returning a constant lets the compiler specialise the whole search.
    fn width(&self) -> usize;

    fn start(&self) -> Vec<u64>;

    /// Adds every edge that leaves a state, in the order in which solutions are to be preferred. The error says why it
    /// could not finish, and the edges added until then still hold.
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop>;

    /// Adds the moves of an edge between two states. `to` is absent for an edge that wins.
    fn write_moves(&mut self, _from: &[u64], edge: Edge, _to: Option<&[u64]>, moves: &mut Vec<u8>) -> Result<(), Stop> {
        moves.push(edge.input);
        Ok(())
    }

    /// Whether every edge costs 1. Only then does breadth-first search find a shortest solution.
    fn has_unit_costs(&self) -> bool {
        true
    }

    /// Whether it is proven that no win can be reached from a state. A space that cannot tell says no.
    fn is_dead(&mut self, state: &[u64]) -> bool;

    /// Guesses the cost of winning from a state that is not dead. The guess is at least 1.
    fn estimate(&mut self, state: &[u64]) -> u32;

    /// Whether [`Self::estimate`] never exceeds the true cost, which makes an A* solution a shortest one.
    fn estimate_is_lower_bound(&self) -> bool;

    /// The board that a state stands for, so that it can be drawn.
    fn board(&mut self, state: &[u64]) -> Board;
}

/// The searches, for a caller that holds a space of any game as a trait object.
///
/// Each is compiled for the concrete space, so the one dynamic call is the one that starts it. A parallel search gives
/// each thread a clone.
pub trait Searchable: Space {
    /// Runs one search from the start. [`Algorithm::Auto`] means breadth-first here.
    fn search(&mut self, algorithm: Algorithm, limits: &Limits) -> Search;

    /// Counts the shortest solutions. Absent unless there is one, and the count ends within the limits.
    fn count_shortest(&mut self, limits: &Limits) -> Option<u64>;
}

impl<S: Space + Clone> Searchable for S {
    fn search(&mut self, algorithm: Algorithm, limits: &Limits) -> Search {
        match algorithm {
            Algorithm::Auto | Algorithm::BreadthFirst => breadth_first(self, limits).0,
            Algorithm::AStar | Algorithm::Greedy => best_first(self, algorithm, limits),
        }
    }

    fn count_shortest(&mut self, limits: &Limits) -> Option<u64> {
        let (search, layers) = breadth_first(self, limits);
        let End::Won { moves, is_shortest: true } = search.end else { return None };
        Some(ShortestPaths::trace(self, &layers, moves.len(), &mut (), limits).ok()?.count())
    }
}

/// One way out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The move's number in its game. Of an edge that stands for several moves, it is the last.
    pub input: u8,
    /// What it adds to the length of a solution. At least 1.
    pub cost: u16,
}

impl Edge {
    /// The edge of one key press.
    #[inline(always)]
    pub fn of_move(input: u8) -> Self {
        Self { input, cost: 1 }
    }
}

/// The edges that [`Space::expand`] found. One that reaches the goal ends the level, so it has no state.
#[derive(Default)]
pub struct Successors {
    pub(super) words: Vec<u64>,
    edges: Vec<Edge>,
    goals: Vec<Edge>,
    work: u64,
}

impl Successors {
    /// Adds an edge after which play goes on.
    #[inline(always)]
    pub fn push(&mut self, edge: Edge, state: &[u64]) {
        self.words.extend_from_slice(state);
        self.edges.push(edge);
    }

    /// Adds an edge that wins.
    #[cold]
    pub fn push_goal(&mut self, edge: Edge) {
        self.goals.push(edge);
    }

    /// Charges the search for finding these edges. See [`Limits::work`].
    #[inline(always)]
    pub fn add_work(&mut self, work: u64) {
        self.work += work;
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.edges.clear();
        self.goals.clear();
        self.work = 0;
    }

    /// The edges after which play goes on, each with the state that it leads to.
    #[inline(always)]
    pub fn states(&self, width: usize) -> impl ExactSizeIterator<Item = (Edge, &[u64])> {
        self.edges.iter().copied().zip(self.words.chunks_exact(width))
    }

    #[inline(always)]
    pub fn goals(&self) -> &[Edge] {
        &self.goals
    }

    #[inline(always)]
    pub fn work(&self) -> u64 {
        self.work
    }
}
