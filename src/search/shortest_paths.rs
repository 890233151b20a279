//! The graph of all shortest solutions. There can be too many to list, so questions are answered over the graph.

use std::ops::Range;

use super::store::{Store, hash};
use super::{Layers, Limits, Space, Stop, Successors};

/// The states that some shortest solution passes, which are called nodes here.
///
/// Each node is numbered after those that it leads to, so the start is the last.
pub struct ShortestPaths {
    states: Store,
    nodes: Vec<Node>,
    /// The moves that stay on a shortest solution, each with the next node unless it wins.
    edges: Vec<(u8, Option<usize>)>,
}

struct Node {
    depth: usize,
    edges: Range<usize>,
}

/// Lets a game rule out most states without expanding them, while the graph is traced back from the goal.
pub trait PredecessorFilter {
    /// Names the states that the next layer up must lead to. Until the first call, it must lead to the goal.
    fn aim_at<'a>(&mut self, states: impl Iterator<Item = &'a [u64]>);

    /// Returns false only if no move from this state gets there.
    fn may_precede(&mut self, state: &[u64]) -> bool;
}

/// The filter that rules out nothing.
impl PredecessorFilter for () {
    fn aim_at<'a>(&mut self, _: impl Iterator<Item = &'a [u64]>) {}

    fn may_precede(&mut self, _: &[u64]) -> bool {
        true
    }
}

impl ShortestPaths {
    /// Counts stop here, at the largest whole number that JSON readers keep exact.
    pub const MOST_COUNTED: u64 = (1 << 53) - 1;

    /// Builds the graph from the layers of a breadth-first search that won in `length` moves, last layer first.
    pub fn trace<S: Space>(
        space: &mut S,
        layers: &Layers,
        length: usize,
        filter: &mut impl PredecessorFilter,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        Self::trace_through(space, |depth| layers.states_at(depth), length, filter, limits)
    }

    /// Builds the graph from any search that saw every state of every shortest solution. `states_at` gives the states
    /// that it reached in a number of moves.
    pub fn trace_through<'a, S: Space, States: Iterator<Item = &'a [u64]>>(
        space: &mut S,
        states_at: impl Fn(usize) -> States,
        length: usize,
        filter: &mut impl PredecessorFilter,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let width = space.width();
        let mut paths = Self { states: Store::new(width), nodes: Vec::new(), edges: Vec::new() };
        let mut successors = Successors::default();
        let mut next_nodes = 0..0;
        for depth in (0..length).rev() {
            for (index, state) in states_at(depth).enumerate() {
                if index % 1024 == 0 {
                    limits.check_time()?;
                }
                if filter.may_precede(state) {
                    successors.clear();
                    space.expand(state, &mut successors)?;
                    paths.add_if_on_path(state, depth, &successors, &next_nodes);
                }
            }
            next_nodes = next_nodes.end..paths.nodes.len();
            filter.aim_at(next_nodes.clone().map(|node| paths.state(node)));
        }
        Ok(paths)
    }

    fn add_if_on_path(&mut self, state: &[u64], depth: usize, successors: &Successors, next_nodes: &Range<usize>) {
        let first = self.edges.len();
        self.edges.extend(successors.goals().iter().map(|edge| (edge.input, None)));
        for (edge, next) in successors.states(state.len()) {
            if let Some(node) = self.states.find(next).filter(|node| next_nodes.contains(node)) {
                self.edges.push((edge.input, Some(node)));
            }
        }
        if self.edges.len() > first {
            self.states.reserve(1, state.len());
            self.states.insert(state, hash(state));
            self.nodes.push(Node { depth, edges: first..self.edges.len() });
        }
    }

    /// The numbers of all nodes, from the goal back to the start.
    pub fn nodes(&self) -> Range<usize> {
        0..self.nodes.len()
    }

    pub fn state(&self, node: usize) -> &[u64] {
        self.states.get(node)
    }

    /// How many moves lead from the start to a node.
    pub fn depth(&self, node: usize) -> usize {
        self.nodes[node].depth
    }

    /// Whether some shortest solution passes a state.
    pub fn contains(&self, state: &[u64]) -> bool {
        self.states.find(state).is_some()
    }

    /// The moves from a node that stay on a shortest solution, each with the next node unless it wins.
    pub fn onward(&self, node: usize) -> impl Iterator<Item = (u8, Option<usize>)> {
        self.edges[self.nodes[node].edges.clone()].iter().copied()
    }

    /// Counts the shortest solutions, up to [`Self::MOST_COUNTED`].
    pub fn count(&self) -> u64 {
        let mut counts = Vec::with_capacity(self.nodes.len());
        for node in self.nodes() {
            let ways: u64 = self.onward(node).map(|(_, next)| next.map_or(1, |next| counts[next])).sum();
            counts.push(ways.min(Self::MOST_COUNTED));
        }
        counts.pop().unwrap_or_default()
    }
}
