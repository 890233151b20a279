//! Two measures of what the engine does: fuel, which bounds one input so that no game can hang us, and work, which a
//! search's budget counts.

use std::cell::Cell;

use crate::search::{Limits, Stop};

/// The fuel of one input, in words of planes. It comes to some tenths of a second.
const FOR_AN_INPUT: isize = 50_000_000;
/// The limits are checked each time that this much fuel has been burnt.
const PORTION: isize = 5_000;

/// Fuel decides whether a turn "comes to rest", so changing what burns it changes which games play. Work only has to
/// follow time closely, and is charged for everything.
#[derive(Clone, Default)]
pub struct Fuel {
    portion: isize,
    reserve: isize,
    /// In a cell, since testing the board is charged and does not change it.
    work: Cell<u64>,
    pub limits: Option<Limits>,
    /// The limit that ended the last input, if it was one of those and not the lack of fuel.
    pub interruption: Option<Stop>,
}

impl Fuel {
    /// Gives the next input its fuel.
    #[inline(always)]
    pub fn fill(&mut self) {
        self.portion = self.portion.max(0);
        self.reserve = FOR_AN_INPUT;
        self.interruption = None;
    }

    /// Gives a full input's fuel to work that only a trace needs. Returns the fuel as it was, for [`Self::restore`].
    pub fn save_and_fill(&mut self) -> Self {
        let earlier = self.clone();
        self.fill();
        earlier
    }

    /// Puts the fuel back as it was, unless a limit has been met since.
    pub fn restore(&mut self, earlier: Self) {
        if self.interruption.is_none() {
            *self = earlier;
        }
    }

    #[inline(always)]
    pub fn burn(&mut self, amount: usize) {
        self.portion = self.portion.saturating_sub_unsigned(amount);
    }

    /// Whether the input must end, for lack of fuel or because a limit was met.
    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        self.portion < 0 && !self.refill()
    }

    #[cold]
    fn refill(&mut self) -> bool {
        if self.reserve >= 0 {
            let work = self.work.get();
            self.interruption =
                self.limits.as_ref().and_then(|limits| limits.check_time().and(limits.check_work(work)).err());
            self.reserve = match self.interruption {
                Some(_) => -1,
                None => self.reserve.saturating_add(self.portion).saturating_sub(PORTION),
            };
        }
        self.portion = if self.reserve < 0 { -1 } else { PORTION };
        self.reserve >= 0
    }

    /// Ends the input as one whose outcome cannot be worked out.
    #[cold]
    pub fn give_up(&mut self) {
        self.interruption.get_or_insert(Stop::Runaway);
        (self.portion, self.reserve) = (-1, -1);
    }

    /// Adds to the work. A unit is about what it takes to combine one word of two planes.
    #[inline(always)]
    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Returns the work since the last call, and starts counting afresh.
    #[inline(always)]
    pub fn take_work(&mut self) -> u64 {
        self.work.take()
    }
}
