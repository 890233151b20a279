//! A bound on the work of one input, so that no game can hang us.

use crate::search::Limits;

/// In words of planes. It comes to some tenths of a second.
const FOR_AN_INPUT: isize = 50_000_000;
/// The clock is read each time that this much has been burnt.
const PORTION: isize = 50_000;

#[derive(Clone, Default)]
pub struct Fuel {
    portion: isize,
    reserve: isize,
    pub limits: Option<Limits>,
}

impl Fuel {
    #[inline(always)]
    pub fn fill(&mut self) {
        (self.portion, self.reserve) = (self.portion.max(0), FOR_AN_INPUT);
    }

    #[inline(always)]
    pub fn burn(&mut self, amount: usize) {
        self.portion = self.portion.saturating_sub_unsigned(amount);
    }

    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        self.portion < 0 && !self.refill()
    }

    #[cold]
    fn refill(&mut self) -> bool {
        let is_late = self.limits.as_ref().is_some_and(|limits| limits.check_time().is_err());
        self.reserve = if is_late { -1 } else { self.reserve.saturating_add(self.portion).saturating_sub(PORTION) };
        self.portion = if self.reserve < 0 { -1 } else { PORTION };
        self.reserve >= 0
    }
}
