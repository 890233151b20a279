//! Rules out a state when one that is at least as good was reached in fewer moves.

use super::store::{Store, hash};

/// How many states are kept for each position. The limit keeps the cost of a test constant.
const MOST_KEPT: usize = 16;
/// How many states are kept before the table is judged by what it has ruled out.
const TRIAL_STATES: usize = 1 << 15;

/// Compares states that have the same *position*, and differ only in resources such as health.
pub trait Dominance {
    /// The bits of a state that hold its resources. The other bits are its position.
    fn resource_bits(&self) -> &[u64];

    /// Whether all moves that can be survived from `other` play out alike from `state`, which has the same position.
    fn dominates(&self, state: &[u64], other: &[u64]) -> bool;
}

/// The first few states that a search met at each position.
pub struct EarliestStates {
    positions: Store,
    /// The newest entry at each position.
    newest: Vec<Option<u32>>,
    entries: Vec<Entry>,
    /// The state of each entry.
    words: Vec<u64>,
    /// How many states have been found to be dominated.
    dominated: usize,
    /// The buffer that a position is built in.
    position: Vec<u64>,
}

struct Entry {
    depth: u32,
    /// The entry before this one at the same position.
    older: Option<u32>,
}

impl EarliestStates {
    /// Makes an empty table, or returns `None` if the states have no resources to compare.
    pub fn new(dominance: &impl Dominance) -> Option<Self> {
        let bits = dominance.resource_bits();
        bits.iter().any(|&word| word != 0).then(|| Self {
            positions: Store::new(bits.len()),
            newest: Vec::new(),
            entries: Vec::new(),
            words: Vec::new(),
            dominated: 0,
            position: bits.to_vec(),
        })
    }

    /// Notes a state and returns true, unless it has been noted before or is dominated by a state at a lesser depth.
    /// One at the same depth does not count, since both may be on shortest solutions.
    #[inline(always)]
    pub fn admit(&mut self, state: &[u64], depth: u32, dominance: &impl Dominance) -> bool {
        let width = state.len();
        let position = self.number_of_position(state, dominance.resource_bits());
        let mut kept = 0;
        let mut next = self.newest[position];
        while let Some(index) = next {
            let entry = &self.entries[index as usize];
            let earlier = &self.words[index as usize * width..][..width];
            if dominance.dominates(earlier, state) {
                if earlier.iter().eq(state) {
                    return false;
                }
                if entry.depth < depth {
                    self.dominated += 1;
                    return false;
                }
            }
            (kept, next) = (kept + 1, entry.older);
        }
        if kept < MOST_KEPT {
            let older = self.newest[position].replace(self.entries.len() as u32);
            self.entries.push(Entry { depth, older });
            self.words.extend_from_slice(state);
        }
        true
    }

    #[inline(always)]
    fn number_of_position(&mut self, state: &[u64], resource_bits: &[u64]) -> usize {
        let position = &mut self.position[..state.len()];
        for ((position, word), resources) in position.iter_mut().zip(state).zip(resource_bits) {
            *position = word & !resources;
        }
        self.positions.reserve(1, state.len());
        let (number, is_new) = self.positions.insert(position, hash(position));
        if is_new {
            self.newest.push(None);
        }
        number
    }

    /// Whether the table has ruled out too few states to be worth its time and memory.
    pub fn seldom_helps(&self) -> bool {
        self.entries.len() >= TRIAL_STATES && self.dominated < self.entries.len() / 16
    }

    /// The memory in use once there is room for `more` positions.
    pub fn bytes_with(&self, more: usize) -> usize {
        self.positions.bytes_with(more)
            + size_of_val(self.newest.as_slice())
            + size_of_val(self.entries.as_slice())
            + size_of_val(self.words.as_slice())
    }
}
