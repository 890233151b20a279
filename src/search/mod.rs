//! Searches over any puzzle whose states pack into words: breadth-first, A*, greedy, pruned and novelty search, and
//! the graph of all shortest solutions.
//!
//! Nothing here knows a game. A search allocates only when its tables grow.
//!
//! States are kept in an open-addressed table (`store.rs`). Breadth-first search keeps no parent pointers. On several
//! cores, it expands one round of states while it stores the last in order, so its answer is that of one core. A
//! backward sweep over its layers gives the graph of all shortest solutions.

mod best_first;
mod breadth_first;
mod dominance;
mod effort;
mod explore;
mod limits;
mod novelty;
mod pruned;
mod shortest_paths;
mod space;
mod store;
mod tree;
mod waiting;

pub use best_first::best_first;
pub use breadth_first::{Layers, breadth_first, reachable};
pub use dominance::Dominance;
pub use effort::effort;
pub use explore::{Explorable, Outlook, explore};
pub use limits::{Limits, Monitor, Stop};
pub use pruned::{PrunedLayers, Pruning, Shortest, pruned};
pub use shortest_paths::{PredecessorFilter, ShortestPaths};
pub use space::{Edge, Searchable, Space, Successors};
pub use store::{Store, hash};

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
    /// How much work the space reported, up to the limit.
    pub work: u64,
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
mod tests;
