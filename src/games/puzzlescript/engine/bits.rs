//! A bit for each cell of a board.

use std::ops::{BitAnd, BitOr, Not};

/// A set of cells, with a bit for each. Cells are numbered down each column in turn, which is the order in which
/// objects move.
#[derive(Clone, Copy)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// The compiler does not always inline `std::array::from_fn`, and then a turn takes twice as long.
    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self::EMPTY;
        for (index, place) in bits.0.iter_mut().enumerate() {
            *place = word(index);
        }
        bits
    }

    /// The set of a single cell.
    #[inline]
    pub fn of(cell: usize) -> Self {
        let mut cells = Self::EMPTY;
        cells.set(cell, true);
        cells
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds some cells, and returns whether any of them is new.
    #[inline]
    pub fn add(&mut self, cells: Self) -> bool {
        let before = std::mem::replace(self, *self | cells);
        self.differs(&before)
    }

    #[inline]
    pub fn get(&self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 != 0
    }

    /// Sets or clears a cell's bit, and returns whether that changed it.
    #[inline]
    pub fn set(&mut self, cell: usize, value: bool) -> bool {
        let word = &mut self.0[cell / 64 % N];
        let bit = 1 << (cell % 64);
        let was = *word & bit != 0;
        *word = if value { *word | bit } else { *word & !bit };
        was != value
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn differs(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |all, (a, b)| all | (a ^ b)) != 0
    }

    /// The cells whose bits are set, in ascending order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        let mut word = self.0[0];
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(index * 64 + bit)
        })
    }

    /// Shifts the bits, so that each cell takes the bit of the cell `offset` further on. `offset` must not be 0.
    ///
    /// Bits may wrap around the ends, so the caller masks the edge of the board before or after.
    #[inline]
    pub fn shifted(mut self, offset: isize) -> Self {
        // Most boards fit in one or two words, which rotate either way without a branch.
        match &mut self.0[..] {
            [word] => *word = word.rotate_right(offset as u32),
            [low, high] => {
                let both = (u128::from(*high) << 64 | u128::from(*low)).rotate_right(offset as u32);
                (*low, *high) = (both as u64, (both >> 64) as u64);
            }
            _ => return self.shifted_word_by_word(offset),
        }
        self
    }

    #[inline]
    fn shifted_word_by_word(mut self, offset: isize) -> Self {
        let mut left = offset.unsigned_abs();
        // A very tall level would need hundreds of rounds below, so whole words are moved first.
        if N > 4 && left > 256 {
            let words = ((left - 1) / 64).min(N);
            let step = if offset > 0 { words } else { words.wrapping_neg() };
            self = Self::from_fn(|index| self.0.get(index.wrapping_add(step)).copied().unwrap_or(0));
            left -= 64 * words;
        }
        loop {
            let by = left.min(63);
            let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
            self = if offset > 0 {
                Self::from_fn(|index| self.0[index] >> by | word(index + 1) << (64 - by))
            } else {
                Self::from_fn(|index| self.0[index] << by | word(index.wrapping_sub(1)) >> (64 - by))
            };
            left -= by;
            if left == 0 {
                return self;
            }
        }
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] | other.0[index])
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|index| !self.0[index])
    }
}
