//! When a search must stop, and how another thread watches or cancels it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Instant;

use super::store::Store;

#[derive(Clone, Debug)]
pub struct Limits {
    pub states: usize,
    pub bytes: usize,
    /// The most that the game's engine may do, in a unit of its own. It bounds the time as a clock would, but gives the
    /// same result on every run.
    pub work: u64,
    /// Looks for no solution longer than this.
    pub moves: usize,
    pub deadline: Option<Instant>,
    pub uses_all_cores: bool,
    pub monitor: Arc<Monitor>,
}

impl Limits {
    pub const DEFAULT_MEMORY_MIB: usize = 512;

    pub fn states(states: usize) -> Self {
        Self {
            states,
            bytes: Self::DEFAULT_MEMORY_MIB << 20,
            work: u64::MAX,
            moves: usize::MAX,
            deadline: None,
            uses_all_cores: false,
            monitor: Arc::default(),
        }
    }

    /// No limit but that the work can be cancelled.
    pub fn cancelled_by(monitor: &Arc<Monitor>) -> Self {
        Self { monitor: monitor.clone(), ..Self::states(usize::MAX) }
    }

    /// Half of the work, and half of the time that is left.
    pub fn halved(&self) -> Self {
        let halfway = |deadline: Instant| deadline - deadline.saturating_duration_since(Instant::now()) / 2;
        Self { work: self.work / 2, deadline: self.deadline.map(halfway), ..self.clone() }
    }

    /// Reports progress, and says whether a search of this size must stop.
    pub fn check(&self, states: usize, bytes: usize) -> Result<(), Stop> {
        self.monitor.states.store(states, Relaxed);
        if bytes > self.bytes { Err(Stop::Memory) } else { self.check_time() }
    }

    pub fn check_states(&self, states: usize) -> Result<(), Stop> {
        if states > self.states.min(Store::MOST_STATES) { Err(Stop::States) } else { Ok(()) }
    }

    pub fn check_work(&self, work: u64) -> Result<(), Stop> {
        if work > self.work { Err(Stop::Work) } else { Ok(()) }
    }

    /// Says whether to stop, because the caller has cancelled or the deadline has passed.
    pub fn check_time(&self) -> Result<(), Stop> {
        if self.monitor.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    States,
    Work,
    Memory,
    Moves,
    Time,
    Cancelled,
    /// One move took too long to work out.
    Runaway,
}

/// Lets another thread cancel some work, and see how far it has got.
#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    states: AtomicUsize,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn states(&self) -> usize {
        self.states.load(Relaxed)
    }
}
