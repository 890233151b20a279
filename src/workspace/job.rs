//! One piece of the solver's work on one level.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::study::{Report, Study, hash_of, intent_key};
use super::{Budget, Tier};
use crate::model::{Level, Outcome, Puzzle, Reason, Replay, Request, Solution, Verdict};
use crate::search::{Limits, Stop};

/// A search of a level, a replay of its written solution or a piece of design analysis, that is yet to be run.
#[derive(Clone)]
pub struct Job {
    /// Names its result. Jobs that differ only in their limits have the same key, and a search has its puzzle's.
    pub key: u128,
    pub tier: Tier,
    pub limits: Limits,
    /// The level's index in its file.
    pub level: usize,
    puzzle: Arc<dyn Puzzle>,
    kind: JobKind,
}

#[derive(Clone)]
enum JobKind {
    /// With an outcome whose solution is worth trying first.
    Search(Option<Arc<Outcome>>),
    Replay(Vec<u8>),
    Study(Study),
}

#[derive(Clone)]
pub enum JobResult {
    Searched(Arc<Outcome>),
    Replayed(Result<Replay, Stop>),
    Studied(Report),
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
        Some(Self { key: puzzle.key(), tier, limits, level: index, puzzle, kind: JobKind::Search(earlier) })
    }

    /// The replay of a level's written solution. Absent unless its game asks for one.
    pub fn replay(level: &dyn Level, index: usize, budget: Budget, tier: Tier) -> Option<Self> {
        let puzzle = level.puzzle()?;
        let moves = level.moves_to_replay()?;
        // A written solution is always checked to its end, so only the short try is bounded.
        let work = if tier == Tier::Short { budget.limits(tier).work } else { u64::MAX };
        let limits = Limits { work, ..Limits::states(0) };
        let key = hash_of((puzzle.key(), &moves));
        Some(Self { key, tier, limits, level: index, puzzle, kind: JobKind::Replay(moves) })
    }

    /// The key that [`Self::replay`] would have.
    pub fn replay_key(level: &dyn Level) -> Option<u128> {
        Some(hash_of((level.key()?, &level.moves_to_replay()?)))
    }

    /// The check of what a level says that it needs and avoids. Absent if it says nothing, or the tier is turned off.
    pub fn intent(level: &dyn Level, index: usize, budget: Budget, tier: Tier) -> Option<Self> {
        let key = intent_key(level)?;
        let limits = Some(budget.limits(tier)).filter(|limits| limits.states > 0)?;
        Self::study(level, index, key, Study::Intent(level.puzzle()?, level.claims().to_vec()), tier, limits)
    }

    pub(super) fn study(
        level: &dyn Level,
        index: usize,
        key: u128,
        study: Study,
        tier: Tier,
        limits: Limits,
    ) -> Option<Self> {
        Some(Self { key, tier, limits, level: index, puzzle: level.puzzle()?, kind: JobKind::Study(study) })
    }

    /// The key of the level that it is about.
    pub fn level_key(&self) -> u128 {
        self.puzzle.key()
    }

    /// Whether it is design analysis that nobody asked for, which can find no error and must not delay what can.
    pub fn can_wait(&self) -> bool {
        matches!(self.kind, JobKind::Study(Study::Level(..) | Study::Unfired(_)))
    }

    /// Does the work. `on_route` is told of a solution that a search finds before it ends.
    pub fn run(&self, on_route: Option<&(dyn Fn(Outcome) + Sync)>) -> JobResult {
        match &self.kind {
            JobKind::Search(earlier) => {
                let request = Request { earlier: earlier.as_deref(), on_route, ..Request::review(self.limits.clone()) };
                JobResult::Searched(Arc::new(self.puzzle.solve(&request)))
            }
            JobKind::Replay(moves) => JobResult::Replayed(self.puzzle.replay(moves, &self.limits)),
            JobKind::Study(study) => JobResult::Studied(study.run(&self.limits)),
        }
    }

    /// As [`Self::run`], for a thread that must outlive a bug in a solver.
    pub fn run_guarded(&self, on_route: Option<&(dyn Fn(Outcome) + Sync)>) -> JobResult {
        catch_unwind(AssertUnwindSafe(|| self.run(on_route))).unwrap_or_else(|_| match &self.kind {
            JobKind::Search(_) => JobResult::Searched(Arc::new(Outcome::new(
                Verdict::Unknown { lower_bound: 0, reason: Reason::Crashed },
                0,
            ))),
            JobKind::Replay(_) => JobResult::Replayed(Err(Stop::Runaway)),
            JobKind::Study(study) => JobResult::Studied(study.crash_report()),
        })
    }
}

impl JobResult {
    /// Whether a job with a larger budget would give the same, so that none is needed.
    pub fn is_final(&self, tier: Tier) -> bool {
        match self {
            // The normal budget must give what `validate` gives, even in the findings that its review adds.
            Self::Searched(outcome) => outcome.is_settled && (tier >= Tier::Normal || !outcome.has_partial_review),
            Self::Replayed(replay) => matches!(replay, Ok(_) | Err(Stop::Runaway)),
            Self::Studied(report) => report.is_final(),
        }
    }
}
