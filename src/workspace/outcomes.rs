//! What the solver has found, kept by what a level plays like rather than by where it is written.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Tier;
use crate::model::{Outcome, Puzzle, Request};
use crate::search::Limits;

/// A search that is yet to be run.
#[derive(Clone)]
pub struct Job {
    pub puzzle: Arc<dyn Puzzle>,
    pub limits: Limits,
    pub tier: Tier,
}

impl Job {
    pub fn key(&self) -> u128 {
        self.puzzle.key()
    }

    pub fn run(&self) -> Outcome {
        self.puzzle.solve(&Request::review(self.limits.clone()))
    }
}

#[derive(Default)]
pub struct Outcomes {
    entries: HashMap<u128, Entry>,
    inserted: u64,
    /// The size at which unused entries are next swept out.
    next_sweep_at: usize,
}

struct Entry {
    outcome: Arc<Outcome>,
    /// What the search was allowed.
    states: usize,
    bytes: usize,
    number: u64,
}

/// How many outcomes are kept for levels that no file holds any more, so that undo solves nothing again.
const SPARE: usize = 64;

impl Outcomes {
    pub fn get(&self, key: u128) -> Option<Arc<Outcome>> {
        self.entries.get(&key).map(|entry| entry.outcome.clone())
    }

    /// Whether a search within these limits could add nothing.
    pub fn covers(&self, key: u128, limits: &Limits) -> bool {
        let covers =
            |entry: &Entry| entry.outcome.is_settled || (entry.states >= limits.states && entry.bytes >= limits.bytes);
        self.entries.get(&key).is_some_and(covers)
    }

    /// `in_use` is only read now and then.
    pub fn insert(&mut self, job: &Job, outcome: Outcome, in_use: impl Iterator<Item = u128>) {
        self.inserted += 1;
        let (mut outcome, mut states, mut bytes) = (Arc::new(outcome), job.limits.states, job.limits.bytes);
        if job.limits.monitor.is_cancelled() {
            // Whoever stopped this search does not want it started again unasked, but may ask.
            states = states.saturating_sub(usize::from(job.tier == Tier::Deep));
        }
        if let Some(earlier) = self.entries.remove(&job.key()) {
            // Two searches may each be larger in one way. Counting both as done keeps them from taking turns for ever.
            (states, bytes) = (states.max(earlier.states), bytes.max(earlier.bytes));
            if earlier.outcome.solution().is_some() && outcome.solution().is_none() {
                outcome = earlier.outcome;
            }
        }
        self.entries.insert(job.key(), Entry { outcome, states, bytes, number: self.inserted });
        if self.entries.len() > self.next_sweep_at.max(2 * SPARE) {
            let in_use: HashSet<_> = in_use.collect();
            self.entries.retain(|key, entry| in_use.contains(key) || entry.number + SPARE as u64 > self.inserted);
            self.next_sweep_at = 2 * self.entries.len();
        }
    }
}
