//! A queue that shares its turns among positions of different kinds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Measures of how far a position is from solved. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// How many crates are not yet on goals in a good order.
    pub unpacked: u8,
    /// Into how many areas the crates divide the floor.
    pub areas: u8,
}

/// One priority queue for each value of the features. They take turns to give up their least item.
pub struct FeatureQueue<T> {
    queues: BTreeMap<Features, BinaryHeap<Reverse<T>>>,
    last: Features,
}

impl<T: Ord> FeatureQueue<T> {
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), last: Features::default() }
    }

    pub fn extend(&mut self, features: Features, items: impl Iterator<Item = T>) {
        self.queues.entry(features).or_default().extend(items.map(Reverse));
    }

    /// Gives the turn to the next queue that has items. Returns `false` if none has.
    pub fn turn(&mut self) -> bool {
        let later = self.queues.range((Bound::Excluded(self.last), Bound::Unbounded));
        let Some((&features, _)) = later.chain(&self.queues).find(|(_, queue)| !queue.is_empty()) else { return false };
        self.last = features;
        true
    }

    /// Takes the least item of the queue whose turn it is.
    pub fn pop(&mut self) -> Option<T> {
        self.queues.get_mut(&self.last)?.pop().map(|Reverse(item)| item)
    }
}
