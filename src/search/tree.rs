//! The states that a best-first search has seen, each with the way to it.

use super::store::{Store, hash};
use super::{Edge, Space, Stop};

/// The cheapest known way to a state, or to a win.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub parent: u32,
    /// The cost of the whole way from the start.
    pub cost: u32,
    pub edge: Edge,
}

/// The start is state 0.
pub struct Tree {
    pub store: Store,
    pub arrivals: Vec<Arrival>,
}

impl Tree {
    pub fn new(start: &[u64]) -> Self {
        let mut store = Store::new(start.len());
        store.insert(start, hash(start));
        Self { store, arrivals: vec![Arrival { parent: 0, cost: 0, edge: Edge::of_move(0) }] }
    }

    /// The memory in use once there is room for `more` states.
    pub fn bytes_with(&self, more: usize) -> usize {
        self.store.bytes_with(more) + size_of_val(self.arrivals.as_slice())
    }

    /// The way along an edge from a state.
    pub fn arrival(&self, parent: u32, edge: Edge) -> Arrival {
        Arrival { parent, cost: self.arrivals[parent as usize].cost + u32::from(edge.cost), edge }
    }

    /// The moves from the start, up to and with those of a winning edge.
    pub fn route<S: Space + ?Sized>(&self, space: &mut S, win: Arrival) -> Result<Vec<u8>, Stop> {
        let earlier = |&(arrival, _): &(Arrival, Option<usize>)| {
            let parent = arrival.parent as usize;
            (parent != 0).then(|| (self.arrivals[parent], Some(parent)))
        };
        let edges: Vec<_> = std::iter::successors(Some((win, None)), earlier).collect();
        let mut moves = Vec::new();
        for (Arrival { parent, edge, .. }, child) in edges.into_iter().rev() {
            let to = child.map(|child| self.store.get(child));
            space.write_moves(self.store.get(parent as usize), edge, to, &mut moves)?;
        }
        Ok(moves)
    }
}
