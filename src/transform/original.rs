//! Measures the level as it is written, which its variants are compared with.

use super::{GenerateOptions, Method, Preset};
use crate::base::Finding;
use crate::model::{Mutator, Outcome, Puzzle, Verdict};
use crate::search::{Limits, effort};

/// The budget for a level whose figures are only shown beside the results, and must not hold up the search.
const STATES_FOR_A_COMPARISON: usize = 100_000;

pub struct Original {
    pub puzzle: Box<dyn Puzzle>,
    pub outcome: Outcome,
    pub findings: Vec<Finding>,
    /// Absent unless the level is solved, and one of the plain searches wins within the budget.
    pub effort: Option<usize>,
}

impl Original {
    /// Absent if the level has errors that a variant may not have, as an empty room does. With `is_needed`, the run
    /// cannot go on without the figures, so they get the whole budget.
    pub fn measure(mutator: &dyn Mutator, options: &GenerateOptions<'_>, is_needed: bool) -> Option<Self> {
        let limits = &options.limits;
        let brief = Limits { states: limits.states.min(STATES_FOR_A_COMPARISON), ..limits.halved().halved() };
        let puzzle = mutator.puzzle(mutator.original())?;
        let (outcome, findings) = mutator.review(mutator.original(), if is_needed { limits } else { &brief })?;
        let is_harder = matches!(options.method, Method::Preset(Preset::Harder));
        let is_solved = matches!(outcome.verdict, Verdict::Solved(_));
        let effort = if is_solved { effort_of(&*puzzle, if is_harder { limits } else { &brief }) } else { None };
        Some(Self { puzzle, outcome, findings: findings.into_iter().filter_map(options.report).collect(), effort })
    }

    /// The length of its solution, if that is proven to be the shortest.
    pub fn shortest(&self) -> Option<usize> {
        self.outcome.solution().filter(|solution| solution.is_shortest).map(|solution| solution.length())
    }
}

/// The fewest states that one of the plain searches needs to win, if one does within the limits.
pub fn effort_of(puzzle: &dyn Puzzle, limits: &Limits) -> Option<usize> {
    let mut space = puzzle.space(limits)?;
    effort(limits, |algorithm, limits| space.search(algorithm, limits).states_to_win())
}
