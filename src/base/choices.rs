//! Runs a process that makes choices once for every way in which it can choose.

/// Goes through every sequence of choices that a process can make, one sequence for each run.
#[derive(Clone, Default)]
pub struct ChoiceEnumerator {
    /// Each choice of this run, and how many there were to choose from.
    choices: Vec<(usize, usize)>,
    read: usize,
}

impl ChoiceEnumerator {
    /// This run's next choice among `count`, from 0.
    pub fn choose(&mut self, count: usize) -> usize {
        if self.read == self.choices.len() {
            self.choices.push((0, count));
        }
        self.read += 1;
        self.choices[self.read - 1].0
    }

    /// How many choices this run has made so far.
    pub fn depth(&self) -> usize {
        self.read
    }

    /// Moves on to the next run. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some((choice, count)) = self.choices.pop() {
            if choice + 1 < count {
                self.choices.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}
