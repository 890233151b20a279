//! The sources of a variant's choices: one is random, and the other enumerates every possible run.

use crate::base::ChoiceEnumerator;

pub trait Chooser {
    /// One of `count` choices, from 0.
    fn pick(&mut self, count: usize) -> usize;

    fn happens(&mut self, probability: f64) -> bool;
}

impl dyn Chooser + '_ {
    /// One of some items, unless there are none.
    pub fn one_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.pick(items.len())))
    }
}

pub struct RandomChooser {
    rng: fastrand::Rng,
    /// The product of the sizes of its choices so far. Its mean estimates how many ways a script can run.
    pub branching: f64,
}

impl RandomChooser {
    /// Makes the chooser for one candidate. Each is seeded separately, so it does not matter which thread makes it.
    pub fn new(seed: u64, candidate: usize) -> Self {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&(candidate as u64).to_le_bytes(), seed);
        Self { rng: fastrand::Rng::with_seed(seed), branching: 1.0 }
    }
}

impl Chooser for RandomChooser {
    fn pick(&mut self, count: usize) -> usize {
        self.branching *= count as f64;
        self.rng.u64(..count as u64) as usize
    }

    fn happens(&mut self, probability: f64) -> bool {
        if is_certain(probability) {
            return probability > 0.0;
        }
        self.branching *= 2.0;
        self.rng.f64() < probability
    }
}

fn is_certain(probability: f64) -> bool {
    probability <= 0.0 || probability >= 1.0
}

impl Chooser for ChoiceEnumerator {
    fn pick(&mut self, count: usize) -> usize {
        self.choose(count)
    }

    fn happens(&mut self, probability: f64) -> bool {
        if is_certain(probability) { probability > 0.0 } else { self.pick(2) == 0 }
    }
}
