//! The bit layout of a packed state. A part that a level lacks takes no bits.

use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;

pub struct Layout {
    pub words: usize,
    pub player: Field,
    pub is_open: Field,
    pub landings: Field,
    pub rocks: Vec<Field>,
    /// A flag for each thin ice tile, in reading order, which is set once it has broken.
    pub holes: Vec<Field>,
}

impl Layout {
    pub fn new(level: &IceLevel, cell_bits: u32, most_landings: u64) -> Self {
        let (mut word, mut used) = (0, 0);
        let mut field = |bits: u32| {
            if used + bits.max(1) > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, mask: (1 << bits) - 1 }
        };
        let player = field(cell_bits);
        let is_open = field(level.has(Tile::Plate).into());
        let landings = field(u64::BITS - most_landings.leading_zeros());
        let rocks = level.grid.find_all(Tile::Rock).map(|_| field(cell_bits)).collect();
        let holes = level.grid.find_all(Tile::ThinIce).map(|_| field(1)).collect();
        Self { words: word as usize + 1, player, is_open, landings, rocks, holes }
    }

    /// The state in which every bit of some fields is set, and no other.
    pub fn mask_of<'a>(&self, fields: impl IntoIterator<Item = &'a Field>) -> Vec<u64> {
        let mut mask = vec![0; self.words];
        for field in fields {
            field.set(&mut mask, field.mask);
        }
        mask
    }
}

/// A bit field within one word of a state.
#[derive(Clone, Copy)]
pub struct Field {
    word: u32,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline(always)]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.index(state)] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set(self, state: &mut [u64], value: u64) {
        let word = &mut state[self.index(state)];
        *word = *word & !(self.mask << self.shift) | value << self.shift;
    }

    /// The index of the field's word. A state of one word is a special case, so that it can stay in a register.
    #[inline(always)]
    fn index(self, state: &[u64]) -> usize {
        if state.len() == 1 { 0 } else { self.word as usize }
    }
}
