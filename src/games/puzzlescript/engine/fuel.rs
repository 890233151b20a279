//! Two measures of what the engine does: fuel, which bounds one input so that no game can hang us, and work, which a
//! search's budget counts.

use std::cell::Cell;

use crate::search::{Limits, Stop};

/// The fuel of one input, in words of planes. It comes to some tenths of a second.
const FOR_AN_INPUT: isize = 50_000_000;
/// The most fuel that one input's `again` turns add to that. It comes to some seconds.
const MOST_FOR_AGAINS: usize = 1_000_000_000;
/// How many times an `again` turn may try every rule with the fuel that it adds.
const PASSES_A_TURN: usize = 3;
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

    /// Adds fuel for as many `again` turns as the input has had so far, so that a large game can finish a long chain of
    /// ordinary turns. Call it each time that their number has doubled. `pass` is the fuel of trying every rule once.
    pub fn add_for_agains(&mut self, turns: usize, pass: usize) {
        let total = |turns: usize| pass.saturating_mul(turns * PASSES_A_TURN).min(MOST_FOR_AGAINS);
        if self.reserve >= 0 {
            self.reserve += (total(2 * turns) - total(turns)) as isize;
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 1,000 `again` turns are finished, if each burns `passes` times `pass`.
    fn turns_finished(pass: usize, passes: usize) -> usize {
        let mut fuel = Fuel::default();
        fuel.fill();
        let finishes = |&turns: &usize| {
            fuel.burn(pass * passes);
            if turns >= 4 && turns.is_power_of_two() {
                fuel.add_for_agains(turns, pass);
            }
            !fuel.is_spent()
        };
        (1..=1_000).take_while(finishes).count()
    }

    #[test]
    fn a_chain_of_ordinary_turns_gets_more_fuel_up_to_a_limit() {
        assert_eq!(turns_finished(300_000, 2), 1_000);
        assert!((150..200).contains(&turns_finished(3_000_000, 2)));
        assert!(turns_finished(300_000, 100) < 4);
    }
}
