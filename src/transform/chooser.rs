//! Where a script's choices come from: dice, or an odometer that goes through all of them.

pub trait Chooser {
    /// One of `count` choices, from 0.
    fn pick(&mut self, count: usize) -> usize;

    fn happens(&mut self, probability: f64) -> bool;
}

pub struct RandomChooser {
    numbers: fastrand::Rng,
    /// The product of the sizes of its choices so far. Its mean estimates how many ways a script can run.
    pub branching: f64,
}

impl RandomChooser {
    /// Each candidate has dice of its own, so it does not matter which thread makes it.
    pub fn new(seed: u64, candidate: usize) -> Self {
        let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&(candidate as u64).to_le_bytes(), seed);
        Self { numbers: fastrand::Rng::with_seed(seed), branching: 1.0 }
    }
}

impl Chooser for RandomChooser {
    fn pick(&mut self, count: usize) -> usize {
        self.branching *= count as f64;
        self.numbers.u64(..count as u64) as usize
    }

    fn happens(&mut self, probability: f64) -> bool {
        if is_certain(probability) {
            return probability > 0.0;
        }
        self.branching *= 2.0;
        self.numbers.f64() < probability
    }
}

fn is_certain(probability: f64) -> bool {
    probability <= 0.0 || probability >= 1.0
}

#[derive(Default)]
pub struct ChoiceEnumerator {
    /// Each choice of this run, and how many there were to choose from.
    digits: Vec<(usize, usize)>,
    read: usize,
}

impl ChoiceEnumerator {
    /// Moves on to the next run. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some((choice, count)) = self.digits.pop() {
            if choice + 1 < count {
                self.digits.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

impl Chooser for ChoiceEnumerator {
    fn pick(&mut self, count: usize) -> usize {
        if self.read == self.digits.len() {
            self.digits.push((0, count));
        }
        self.read += 1;
        self.digits[self.read - 1].0
    }

    fn happens(&mut self, probability: f64) -> bool {
        if is_certain(probability) { probability > 0.0 } else { self.pick(2) == 0 }
    }
}
