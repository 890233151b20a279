//! How much the searches of one variant may spend. It follows what the level itself took, and never the clock.

use super::goals::Goals;
use super::original::Original;
use crate::search::Limits;

const LEAST_STATES: usize = 4_000;
/// The least work for the game's solver, which is some hundredths of a second.
const LEAST_WORK: u64 = 50_000_000;
/// A variant may take this many times what the level, or the hardest result so far, took.
const HEADROOM: usize = 4;
/// A proof may take this many times as much as a search for any solution.
const PROOF_FACTOR: usize = 50;
/// Only the variants that meet all the goals have their effort measured last, so that may take more.
const LEAST_FOR_THE_EFFORT: Amount = Amount { states: 50_000, work: 200_000_000 };

pub struct Budget {
    search: Amount,
    effort: Amount,
    /// Whether the plain searches solve the variants, so that they must keep up with the effort of the results.
    follows_effort: bool,
}

#[derive(Clone, Copy)]
struct Amount {
    states: usize,
    work: u64,
}

impl Amount {
    fn times(self, factor: usize) -> Self {
        Self { states: self.states.saturating_mul(factor), work: self.work.saturating_mul(factor as u64) }
    }

    fn at_least(self, least: Self) -> Self {
        Self { states: self.states.max(least.states), work: self.work.max(least.work) }
    }

    fn within(self, whole: &Limits) -> Limits {
        Limits { states: self.states.min(whole.states), work: self.work.min(whole.work), ..whole.clone() }
    }
}

impl Budget {
    pub fn new(goals: &Goals, original: Option<&Original>) -> Self {
        let mut search = Amount { states: LEAST_STATES, work: u64::MAX };
        if goals.solves_first {
            let outcome = original.map(|original| &original.outcome);
            let known = outcome.filter(|outcome| outcome.is_settled || outcome.solution().is_some());
            let (states, work) = known.map_or((0, 0), |outcome| (outcome.states, outcome.work));
            // In a game that counts its work, that bounds the time better than the states do.
            let least = Amount { states: if work > 0 { usize::MAX } else { LEAST_STATES }, work: LEAST_WORK };
            search = Amount { states, work }.times(HEADROOM).at_least(least);
        }
        let effort = match original.map(|original| (original.effort, goals.is_solved)) {
            Some((Some(effort), _)) => {
                Amount { states: effort.states, work: effort.work }.times(HEADROOM).at_least(LEAST_FOR_THE_EFFORT)
            }
            // The variants of a level that is too large to measure are too large as well.
            Some((None, true)) => Amount { states: LEAST_STATES, work: LEAST_WORK },
            _ => LEAST_FOR_THE_EFFORT,
        };
        Self { search, effort, follows_effort: !goals.solves_first }
    }

    /// The limits on a search for a solution, within those of the `whole` run.
    pub fn search(&self, whole: &Limits) -> Limits {
        self.search.within(whole)
    }

    pub fn proof(&self, whole: &Limits) -> Limits {
        self.search.times(PROOF_FACTOR).within(whole)
    }

    pub fn effort(&self, whole: &Limits) -> Limits {
        self.effort.within(whole)
    }

    /// Follows the effort of the `hardest` result. Until there is one, it doubles after each batch that it `was_too_small` for.
    pub fn adjust(&mut self, hardest: Option<usize>, was_too_small: bool) {
        match hardest {
            Some(effort) if self.follows_effort => self.search.states = self.search.states.max(HEADROOM * effort),
            None if was_too_small => self.search = self.search.times(2),
            _ => {}
        }
    }
}
