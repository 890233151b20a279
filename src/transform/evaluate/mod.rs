//! Solves and measures a variant, and stops as soon as it is clear that it will not be a result.

mod check;
mod measure;
mod solve;

use super::failure::Failure;
use super::goals::{Goals, ToBeat};
use super::parts::Parts;
use super::score::{Metrics, Score};
use super::{GenerateOptions, Suggestion};
use crate::base::Finding;
use crate::model::{LevelGrid, Mutator, Puzzle};
use crate::search::Limits;

pub type Evaluation = Result<Box<Accepted>, Rejected>;

pub struct Accepted {
    pub suggestion: Suggestion,
    /// Whether it beat the threshold.
    pub is_contender: bool,
}

#[derive(Clone, Copy)]
pub struct Rejected {
    pub failure: Failure,
    /// How far it is from meeting the goals, where that can be told. A search goes on from the nearest.
    pub distance: Option<usize>,
}

impl From<Failure> for Rejected {
    fn from(failure: Failure) -> Self {
        Self { failure, distance: None }
    }
}

/// The distance of missing one goal.
pub const MISSED_GOAL: usize = 8;

pub struct Evaluator<'a> {
    pub mutator: &'a dyn Mutator,
    pub options: &'a GenerateOptions<'a>,
    pub parts: &'a Parts,
    pub goals: &'a Goals,
    /// The limits on a search for any solution.
    pub limits: Limits,
    /// The larger limits on a search that proves something.
    pub proof_limits: Limits,
    /// The limits on each search for the effort of a variant that the solver has solved.
    pub effort_limits: Limits,
    /// The score to beat, once there are enough leaders.
    pub threshold: Option<Score>,
    /// Whether a variant that does not beat it is dropped at once. Otherwise it may still fill a long list.
    pub drops_outranked: bool,
}

/// A solved variant, while it is being measured.
struct Solved<'a> {
    grid: &'a LevelGrid,
    puzzle: &'a dyn Puzzle,
    metrics: Metrics,
    moves: Vec<u8>,
    is_shortest: bool,
    /// Absent until they are needed.
    findings: Option<Vec<Finding>>,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, grid: &LevelGrid) -> Evaluation {
        let goals = self.goals;
        let puzzle = &*self.mutator.puzzle(grid).ok_or(Failure::Malformed)?;
        let original = self.mutator.original();
        let changed = Vec::from_iter(grid.changes(original));
        let metrics = Metrics {
            effort: usize::MAX,
            changes: changed.len() + original.cells() - grid.cells(),
            growth: f64::MAX,
            ..Metrics::default()
        };
        let mut solved = Solved { grid, puzzle, metrics, moves: Vec::new(), is_shortest: false, findings: None };
        if goals.solves_first {
            self.solve(&mut solved)?;
        } else {
            self.search(&mut solved)?;
        }
        let brings = self.check_goals(&mut solved)?;
        self.measure_the_rest(&mut solved)?;
        let Solved { metrics, moves, is_shortest, .. } = solved;
        let moves = puzzle.write_moves(&moves);
        let suggestion =
            Suggestion { grid: grid.clone(), changed, description: String::new(), metrics, moves, is_shortest, brings };
        Ok(Box::new(Accepted { suggestion, is_contender: self.is_contender(&metrics) }))
    }

    fn is_contender(&self, metrics: &Metrics) -> bool {
        self.threshold.is_none_or(|threshold| self.goals.score(metrics) > threshold)
    }

    /// Fails if figures that can only fall from here rule a variant out.
    fn check_prospects(&self, metrics: &Metrics) -> Result<(), Failure> {
        let is_no_harder = |to_beat: &ToBeat| {
            metrics.growth <= 0.0 || metrics.challenge.is_some_and(|challenge| challenge <= to_beat.challenge)
        };
        match () {
            () if self.goals.to_beat.as_ref().is_some_and(is_no_harder) => Err(Failure::NotHarder),
            () if self.drops_outranked && !self.is_contender(metrics) => Err(Failure::Outranked),
            () => Ok(()),
        }
    }
}
