//! One piece of the solver's work on one level.

use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::{Budget, Tier};
use crate::model::{Level, Outcome, Puzzle, Reason, Replay, Request, Solution, Verdict};
use crate::search::{Limits, Stop};

/// A search of a level, or a replay of its written solution, that is yet to be run.
#[derive(Clone)]
pub struct Job {
    /// Names its result. Jobs that differ only in their limits have the same key, and a search has its puzzle's.
    pub key: u128,
    pub tier: Tier,
    pub limits: Limits,
    /// The level's index in its file.
    pub level: usize,
    puzzle: Arc<dyn Puzzle>,
    /// Absent for a search.
    moves: Option<Vec<u8>>,
    /// For a search, an outcome whose solution is worth trying first.
    earlier: Option<Arc<Outcome>>,
}

#[derive(Clone)]
pub enum JobResult {
    Searched(Arc<Outcome>),
    Replayed(Result<Replay, Stop>),
}

impl Job {
    /// The search of a level. Absent if the level cannot be played, or the tier is turned off.
    ///
    /// `earlier` is the last outcome with a solution before the level was edited. Without one, the level's written
    /// solution stands in.
    pub fn search(
        level: &dyn Level,
        index: usize,
        budget: Budget,
        tier: Tier,
        earlier: Option<Arc<Outcome>>,
    ) -> Option<Self> {
        let puzzle = level.puzzle()?;
        let limits = Some(budget.limits(tier)).filter(|limits| limits.states > 0)?;
        let earlier = earlier.or_else(|| {
            let written = Solution { moves: puzzle.write_moves(&level.moves_to_replay()?), ..Solution::default() };
            Some(Arc::new(Outcome::new(Verdict::Solved(written), 0)))
        });
        Some(Self { key: puzzle.key(), tier, limits, level: index, puzzle, moves: None, earlier })
    }

    /// The replay of a level's written solution. Absent unless its game asks for one.
    pub fn replay(level: &dyn Level, index: usize, budget: Budget, tier: Tier) -> Option<Self> {
        let puzzle = level.puzzle()?;
        let moves = level.moves_to_replay()?;
        // A written solution is always checked to its end, so only the short try is bounded.
        let work = if tier == Tier::Short { budget.limits(tier).work } else { u64::MAX };
        let limits = Limits { work, ..Limits::states(0) };
        let key = key_of_replay(puzzle.key(), &moves);
        Some(Self { key, tier, limits, level: index, puzzle, moves: Some(moves), earlier: None })
    }

    /// The key that [`Self::replay`] would have.
    pub fn replay_key(level: &dyn Level) -> Option<u128> {
        Some(key_of_replay(level.key()?, &level.moves_to_replay()?))
    }

    /// The key of the level that it is about.
    pub fn level_key(&self) -> u128 {
        self.puzzle.key()
    }

    /// Does the work. `on_route` is told of a solution that a search finds before it ends.
    pub fn run(&self, on_route: Option<&(dyn Fn(Outcome) + Sync)>) -> JobResult {
        match &self.moves {
            Some(moves) => JobResult::Replayed(self.puzzle.replay(moves, &self.limits)),
            None => {
                let request =
                    Request { earlier: self.earlier.as_deref(), on_route, ..Request::review(self.limits.clone()) };
                JobResult::Searched(Arc::new(self.puzzle.solve(&request)))
            }
        }
    }

    /// As [`Self::run`], for a thread that must outlive a bug in a solver.
    pub fn run_guarded(&self, on_route: Option<&(dyn Fn(Outcome) + Sync)>) -> JobResult {
        catch_unwind(AssertUnwindSafe(|| self.run(on_route))).unwrap_or_else(|_| match self.moves {
            Some(_) => JobResult::Replayed(Err(Stop::Runaway)),
            None => JobResult::Searched(Arc::new(Outcome::new(
                Verdict::Unknown { lower_bound: 0, reason: Reason::Crashed },
                0,
            ))),
        })
    }
}

fn key_of_replay(level_key: u128, moves: &[u8]) -> u128 {
    let mut hasher = Xxh3Default::new();
    (level_key, moves).hash(&mut hasher);
    hasher.digest128()
}

impl JobResult {
    /// Whether a job with a larger budget would give the same, so that none is needed.
    pub fn is_final(&self, tier: Tier) -> bool {
        match self {
            // The normal budget must give what `validate` gives, even in the findings that its review adds.
            Self::Searched(outcome) => outcome.is_settled && (tier >= Tier::Normal || !outcome.has_partial_review),
            Self::Replayed(replay) => matches!(replay, Ok(_) | Err(Stop::Runaway)),
        }
    }
}
