//! The set of positions that a search has seen.

use super::cells::{Cell, Cells};
use super::meter::Meter;
use crate::search::{Store, hash};

/// Pairs of crates and a cell for the player, numbered in the order in which they were added.
pub struct Positions<'a, const W: usize> {
    meter: &'a Meter<'a>,
    store: Store,
    key: Vec<u64>,
}

impl<'a, const W: usize> Positions<'a, W> {
    /// The memory for one position, its share of the index, and what a search notes about it.
    const BYTES: usize = 8 * W + 56;

    pub fn new(meter: &'a Meter<'a>) -> Self {
        meter.charge(300);
        Self { meter, store: Store::new(W + 1), key: vec![0; W + 1] }
    }

    /// Returns the position's number, and whether it is new.
    pub fn insert(&mut self, crates: Cells<W>, player: Cell) -> (usize, bool) {
        self.set_key(crates, player);
        self.store.reserve(1, W + 1);
        let (index, is_new) = self.store.insert(&self.key[..W + 1], hash(&self.key[..W + 1]));
        self.meter.allocate(usize::from(is_new) * Self::BYTES);
        (index, is_new)
    }

    pub fn find(&mut self, crates: Cells<W>, player: Cell) -> Option<usize> {
        self.set_key(crates, player);
        self.store.find(&self.key)
    }

    pub fn get(&self, index: usize) -> (Cells<W>, Cell) {
        let words = self.store.get_sized(index, W + 1);
        (Cells::from_words(words), words[W] as Cell)
    }

    fn set_key(&mut self, crates: Cells<W>, player: Cell) {
        self.meter.charge(100 + 10 * W);
        self.key[..W].copy_from_slice(&crates.0);
        self.key[W] = player.into();
    }
}

impl<const W: usize> Drop for Positions<'_, W> {
    fn drop(&mut self) {
        self.meter.release(self.store.len() * Self::BYTES);
    }
}
