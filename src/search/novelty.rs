//! Measures how new a state is among those at the same stage of a level.
//!
//! A state's features are the facts in which it differs from the start. They are kept in tables of a fixed size, by
//! hash. A collision only makes a state seem less new, which changes the order of a search and never its verdict.

use super::store::hash;

const PAIR_WORDS: usize = 1 << 16;
const COUNTS: usize = 1 << 16;
/// Pairing costs the product of two counts of features, so only so many of a state's are paired.
const MOST_PAIRED: usize = 40;
const WORK_A_LOOKUP: u64 = 8;

pub struct Novelty {
    start: Vec<u64>,
    /// A bit for each pair of features that has been seen at a stage. A feature paired with itself stands alone.
    pairs: Vec<u64>,
    /// How often each feature has appeared at a stage.
    counts: Vec<u16>,
    /// The hashes of the stage of the state in hand, of its features, and of those that its parent lacks.
    stage: u64,
    features: Vec<u64>,
    fresh: Vec<u64>,
    lookups: usize,
}

impl Novelty {
    pub fn new(start: Vec<u64>) -> Self {
        Self {
            start,
            pairs: vec![0; PAIR_WORDS],
            counts: vec![0; COUNTS],
            stage: 0,
            features: Vec::new(),
            fresh: Vec::new(),
            lookups: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.pairs.as_slice()) + size_of_val(self.counts.as_slice())
    }

    /// Returns the work since the last call, and starts counting afresh.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.lookups) as u64 * WORK_A_LOOKUP
    }

    /// Takes the facts of a state and of its parent, and the state's stage, for the measures that follow.
    pub fn look_at(&mut self, state: &[u64], parent: &[u64], stage: u32) {
        self.stage = hash(&[stage.into()]);
        self.features.clear();
        self.fresh.clear();
        for (index, ((word, parent), start)) in (0..).zip(state.iter().zip(parent).zip(&self.start)) {
            let mut bits = word ^ start;
            while bits != 0 {
                let bit = bits.trailing_zeros();
                bits &= bits - 1;
                let feature = hash(&[index * 64 + u64::from(bit)]);
                self.features.push(feature);
                if (word ^ parent) >> bit & 1 != 0 {
                    self.fresh.push(feature);
                }
            }
        }
        self.lookups += state.len() + self.features.len();
    }

    /// Records the state at its stage. Returns 0 if a feature is new there, 1 if only a pair of features is, and else 2.
    pub fn width(&mut self) -> u16 {
        let stage = self.stage;
        let mut is_new = |key: u64| {
            let (word, bit) = (&mut self.pairs[(key >> 32) as usize % PAIR_WORDS], 1 << (key >> 26 & 63));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let has_new_feature = self.features.iter().fold(false, |any, &feature| any | is_new(feature ^ stage));
        let mut has_new_pair = false;
        let paired = &self.features[..self.features.len().min(MOST_PAIRED)];
        let fresh = &self.fresh[..self.fresh.len().min(MOST_PAIRED / 4)];
        for first in fresh {
            for second in paired {
                has_new_pair |= is_new(first.wrapping_add(*second) ^ stage);
            }
        }
        self.lookups += self.features.len() + fresh.len() * paired.len();
        if has_new_feature { 0 } else { 2 - u16::from(has_new_pair) }
    }

    /// Records the state at its stage, and returns how often its rarest feature had been seen there.
    pub fn rarity(&mut self) -> u16 {
        let stage = self.stage;
        self.lookups += self.features.len();
        let count = |feature: &u64| {
            let count = &mut self.counts[((feature ^ stage) >> 32) as usize % COUNTS];
            std::mem::replace(count, count.saturating_add(1))
        };
        self.features.iter().map(count).min().unwrap_or(u16::MAX)
    }
}
