//! A queue that shares its turns among positions of different kinds, so that no one measure of progress can mislead
//! a search for long. The idea is that of feature-space search, by Yaron Shoham and Jonathan Schaeffer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meter::Meter;

/// Measures of how far a position is from solved. Less is better.
pub type Features = (u8, u8, u8);

struct Bucket<T> {
    features: Features,
    items: BinaryHeap<Reverse<T>>,
    next_turn: u64,
}

/// One priority queue for each value of the features. The more queues beat one in every feature, the fewer its turns.
pub struct FeatureQueue<'a, T> {
    meter: &'a Meter<'a>,
    /// Sorted by their features.
    buckets: Vec<Bucket<T>>,
    current: Features,
    turn: u64,
}

impl<'a, T: Ord> FeatureQueue<'a, T> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, buckets: Vec::new(), current: Features::default(), turn: 0 }
    }

    pub fn extend(&mut self, features: Features, items: impl ExactSizeIterator<Item = T>) {
        self.meter.allocate(items.len() * size_of::<T>());
        self.meter.charge(100 + 60 * items.len());
        let index = self.find(features).unwrap_or_else(|index| {
            self.buckets.insert(index, Bucket { features, items: BinaryHeap::new(), next_turn: self.turn });
            index
        });
        self.buckets[index].items.extend(items.map(Reverse));
    }

    /// Gives the turn to the next queue that has items. Returns `false` if none has.
    pub fn next_turn(&mut self) -> bool {
        self.meter.charge(30 + 15 * self.buckets.len());
        self.buckets.retain(|bucket| !bucket.items.is_empty());
        let Some(index) = (0..self.buckets.len()).min_by_key(|&index| self.buckets[index].next_turn) else {
            return false;
        };
        self.current = self.buckets[index].features;
        self.turn = self.buckets[index].next_turn;
        // The earlier buckets are already no worse in the first feature.
        let is_better =
            |bucket: &&Bucket<T>| bucket.features.1 <= self.current.1 && bucket.features.2 <= self.current.2;
        self.buckets[index].next_turn += 1 + self.buckets[..index].iter().filter(is_better).count() as u64;
        true
    }

    /// Takes the least item of the queue whose turn it is.
    pub fn pop(&mut self) -> Option<T> {
        let index = self.find(self.current).ok()?;
        let items = &mut self.buckets[index].items;
        let Reverse(item) = items.pop()?;
        self.meter.charge(100 + 60 * (items.len() + 1).ilog2() as usize);
        self.meter.release(size_of::<T>());
        Some(item)
    }

    fn find(&self, features: Features) -> Result<usize, usize> {
        self.buckets.binary_search_by_key(&features, |bucket| bucket.features)
    }
}

impl<T> Drop for FeatureQueue<'_, T> {
    fn drop(&mut self) {
        self.meter.release(self.buckets.iter().map(|bucket| bucket.items.len() * size_of::<T>()).sum());
    }
}

/// A count as a feature, which has no room for the largest counts.
pub fn feature(count: usize) -> u8 {
    count.min(u8::MAX.into()) as u8
}
