//! Shares one budget among many searches, so that a hard question cannot keep the easy ones from being answered.

use crate::model::Outcome;
use crate::search::Limits;

/// Each search of the first round may store this many states. Each later round allows four times as many.
const FIRST_STATES: usize = 2_000;
/// The work that a round allows for each of its states.
const WORK_A_STATE: u64 = 28_000;
/// The least that a search is charged, for each of its states and for being set up, in a game that counts no work.
const LEAST_WORK_A_STATE: u64 = 1_000;
const LEAST_WORK_A_SEARCH: u64 = 500_000;

pub struct Allowance {
    /// The states and memory are for each search. The work and the time are what is left for them all.
    limits: Limits,
    /// How many states a search of the present round may store.
    states: usize,
}

impl Allowance {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), states: FIRST_STATES }
    }

    /// An allowance whose first search may use it all.
    pub fn for_one_search(limits: &Limits) -> Self {
        Self { limits: limits.clone(), states: limits.states }
    }

    pub fn is_spent(&self) -> bool {
        self.limits.work == 0 || self.limits.check_time().is_err()
    }

    fn is_last_round(&self) -> bool {
        self.states.saturating_mul(2) >= self.limits.states
    }

    pub fn all_left(&self) -> Limits {
        self.limits.clone()
    }

    /// The limits on one search of the present round.
    pub fn limits(&self) -> Limits {
        let (states, work) = match self.is_last_round() {
            true => (self.limits.states, self.limits.work),
            false => (self.states, self.limits.work.min((self.states as u64).saturating_mul(WORK_A_STATE))),
        };
        let affordable = usize::try_from(self.limits.work / LEAST_WORK_A_STATE).unwrap_or(usize::MAX);
        Limits { states: states.min(affordable), work, ..self.limits.clone() }
    }

    pub fn charge(&mut self, states: usize, work: u64) {
        let cost = work.max(states as u64 * LEAST_WORK_A_STATE) + LEAST_WORK_A_SEARCH;
        self.limits.work = self.limits.work.saturating_sub(cost);
    }

    /// Runs one search within the present round's limits, and pays for it.
    pub fn solve(&mut self, solve: impl FnOnce(Limits) -> Outcome) -> Outcome {
        let outcome = solve(self.limits());
        self.charge(outcome.states, outcome.work);
        outcome
    }

    /// Does some work with an equal share of what is left for so many such pieces of work.
    pub fn share(&mut self, among: usize, work: impl FnOnce(&mut Self)) {
        let kept = self.limits.work - self.limits.work / among as u64;
        self.limits.work -= kept;
        work(self);
        self.limits.work += kept;
        self.states = FIRST_STATES;
    }

    /// Asks each question in turn, with larger limits each round, until the budget is spent. `ask` returns whether it
    /// is done with a question. Returns the questions that are left open.
    pub fn settle<Q>(&mut self, mut open: Vec<Q>, mut ask: impl FnMut(&mut Self, &Q) -> bool) -> Vec<Q> {
        loop {
            open.retain(|question| self.is_spent() || !ask(self, question));
            if open.is_empty() || self.is_spent() || self.is_last_round() {
                return open;
            }
            self.states = self.states.saturating_mul(4);
        }
    }
}
