//! Counts what a search uses, and compares it with the limits.

use std::cell::Cell;

use crate::search::{End, Limits, Search, Stop};

/// The clock is read at most once for this much work.
const WORK_BETWEEN_CHECKS: u64 = 100_000;

pub struct Meter<'a> {
    limits: &'a Limits,
    work: Cell<u64>,
    states: Cell<usize>,
    bytes: Cell<usize>,
    next_check: Cell<u64>,
    lower_bound: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, work: 0.into(), states: 0.into(), bytes: 0.into(), next_check: 0.into(), lower_bound: 1.into() }
    }

    /// Counts some work. One unit is about a third of a nanosecond.
    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts memory that is now in use.
    pub fn allocate(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() + bytes);
    }

    pub fn release(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() - bytes);
    }

    /// Counts one more stored state, if the limits allow it.
    pub fn add_state(&self) -> Result<(), Stop> {
        self.limits.check_states(self.states.get() + 1)?;
        self.states.set(self.states.get() + 1);
        Ok(())
    }

    /// Records a proof that every solution has at least this many moves.
    pub fn prove_at_least(&self, moves: usize) {
        self.lower_bound.set(self.lower_bound.get().max(moves));
    }

    /// Reports progress, and says whether the search must stop.
    pub fn check(&self) -> Result<(), Stop> {
        self.limits.check_work(self.work())?;
        if self.work() >= self.next_check.get() {
            self.limits.check(self.states.get(), self.bytes.get())?;
            self.next_check.set(self.work() + WORK_BETWEEN_CHECKS);
        }
        Ok(())
    }

    pub fn finish(&self, end: Result<End, Stop>) -> Search {
        let end = end.unwrap_or_else(|stop| End::Stopped { lower_bound: self.lower_bound.get(), stop });
        Search { end, states: self.states.get(), work: self.work().min(self.limits.work) }
    }
}
