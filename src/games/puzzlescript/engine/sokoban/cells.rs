//! Sets of floor cells, one bit for each.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// The number of a floor cell.
pub type Cell = u16;

/// The number that stands for every wall. All of its neighbours are walls too.
pub const WALL: Cell = 0;

/// A set of the cells whose numbers are below `64 * W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells<const W: usize>(pub [u64; W]);

impl<const W: usize> Cells<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(cell: Cell) -> Self {
        Self::EMPTY.with(cell)
    }

    /// Reads a set from the first `W` words.
    pub fn from_words(words: &[u64]) -> Self {
        Self(array::from_fn(|index| words[index]))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell) / 64 % W] >> (cell % 64) & 1 != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell) / 64 % W] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell) / 64 % W] &= !(1 << (cell % 64));
    }

    pub fn with(mut self, cell: Cell) -> Self {
        self.insert(cell);
        self
    }

    pub fn without(mut self, cell: Cell) -> Self {
        self.remove(cell);
        self
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<Cell> {
        let (index, word) = self.0.iter().enumerate().find(|(_, word)| **word != 0)?;
        Some((index * 64) as Cell + word.trailing_zeros() as Cell)
    }

    /// The cell that stands for all the places where the player may be in this region.
    pub fn player(self) -> Cell {
        self.first().unwrap_or(WALL)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            let word = &mut self.0[usize::from(cell) / 64 % W];
            *word &= word.wrapping_sub(1);
            Some(cell)
        })
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}

impl<const W: usize> BitOrAssign for Cells<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> SubAssign for Cells<W> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
