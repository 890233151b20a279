//! The set of states that a search has seen.

/// States in the order in which they were found, with an open-addressed index over them.
///
/// A slot holds a state's number in its low bits and some of its hash in the rest. Most probes are therefore settled
/// without reading the state, and the index costs four bytes a slot however wide states are.
pub struct Store {
    width: usize,
    len: usize,
    words: Vec<u64>,
    slots: Vec<u32>,
}

const EMPTY: u32 = 0;
const FIRST_SLOTS: usize = 256;
/// An index of up to this many slots fits in the CPU's cache, so it is not worth prefetching.
const CACHED_SLOTS: usize = 1 << 15;
const REHASHED_TOGETHER: usize = 128;

impl Store {
    /// The most states that a store can hold, whatever the budget says, since a state's number must fit in a slot.
    pub const MOST_STATES: usize = 1 << 30;

    pub fn new(width: usize) -> Self {
        Self { width, len: 0, words: Vec::new(), slots: vec![EMPTY; FIRST_SLOTS] }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> &[u64] {
        self.get_sized(index, self.width)
    }

    /// As [`Self::get`], for callers who know the width as a constant.
    #[inline(always)]
    pub fn get_sized(&self, index: usize, width: usize) -> &[u64] {
        &self.words[index * width..][..width]
    }

    /// The words of several states.
    #[inline(always)]
    pub fn span(&self, states: std::ops::Range<usize>) -> &[u64] {
        &self.words[states.start * self.width..states.end * self.width]
    }

    /// The memory in use once there is room for `more` states.
    pub fn bytes_with(&self, more: usize) -> usize {
        (self.len + more) * self.width * size_of::<u64>() + self.slots_for(more) * size_of::<u32>()
    }

    fn slots_for(&self, more: usize) -> usize {
        ((self.len + more) * 8 / 5 + 1).next_power_of_two().max(self.slots.len())
    }

    /// Makes room for `more` calls of [`Self::insert`].
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, width: usize) {
        let wanted = self.slots_for(more);
        if wanted > self.slots.len() {
            // Free the old index first, so that the two are never in memory together.
            self.slots = Vec::new();
            // Writing the zeros faults each page in once. Reading fresh pages first would fault them twice.
            self.slots.resize(wanted, std::hint::black_box(EMPTY));
            let mask = wanted - 1;
            let mut hashes = Vec::new();
            let mut number = 0;
            for states in self.words.chunks(REHASHED_TOGETHER * width) {
                hashes.clear();
                hashes.extend(states.chunks_exact(width).map(hash));
                self.warm_slots(&hashes);
                for &hash in &hashes {
                    let mut at = self.home(hash);
                    while self.slots[at] != EMPTY {
                        at = (at + 1) & mask;
                    }
                    number += 1;
                    self.slots[at] = self.tag(hash) | number;
                }
            }
        }
    }

    /// Prefetches the memory that inserting some states will read, so that their cache misses overlap.
    #[inline(always)]
    pub fn warm(&self, hashes: &[u64], width: usize) {
        if self.slots.len() > CACHED_SLOTS {
            self.warm_slots(hashes);
            let likely_match = |&hash: &u64| {
                let number = (self.slots[self.home(hash)] ^ self.tag(hash)) as usize;
                self.words[std::hint::select_unpredictable(
                    number.wrapping_sub(1) < self.len,
                    number.wrapping_sub(1),
                    0,
                ) * width]
            };
            std::hint::black_box(hashes.iter().map(likely_match).fold(0, |all, word| all ^ word));
        }
    }

    #[inline(always)]
    fn warm_slots(&self, hashes: &[u64]) {
        std::hint::black_box(hashes.iter().fold(0, |all, &hash| all ^ self.slots[self.home(hash)]));
    }

    pub fn find(&self, state: &[u64]) -> Option<usize> {
        self.probe(state, hash(state)).ok()
    }

    /// Returns the state's number, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64], hash: u64) -> (usize, bool) {
        match self.probe(state, hash) {
            Ok(index) => (index, false),
            Err(at) => {
                self.len += 1;
                self.slots[at] = self.tag(hash) | self.len as u32;
                self.words.extend_from_slice(state);
                (self.len - 1, true)
            }
        }
    }

    /// Returns the state's number if it is stored, and otherwise the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, state: &[u64], hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let tag = self.tag(hash);
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == EMPTY {
                return Err(at);
            }
            let number = (slot ^ tag) as usize;
            if number <= mask && is_same(self.get_sized(number - 1, state.len()), state) {
                return Ok(number - 1);
            }
            at = (at + 1) & mask;
        }
    }

    /// The slot where probing for a hash starts.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    /// The bits of a hash that a slot stores above the state's number.
    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !(self.slots.len() as u32 - 1)
    }
}

/// Compares two states. For the few words of a state, this is faster than a call of `memcmp`.
#[inline(always)]
fn is_same(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

/// Hashes a state. Each word goes through a 128-bit product whose halves are XORed, which spreads out states that
/// differ in only a few bits.
#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(state.iter().fold(0x243F_6A88_85A3_08D3, |hash, &word| fold(hash ^ word)))
}
