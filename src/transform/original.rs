//! Measures the level as it is written, which its variants are compared with.

use super::effort::Effort;
use super::{GenerateOptions, Method, Preset};
use crate::base::Finding;
use crate::model::{Mutator, Outcome, Puzzle, Request};
use crate::search::Limits;

/// The most that a search of the level may take where the run can do without its answer: a few tenths of a second.
const BRIEF_STATES: usize = 200_000;
const BRIEF_WORK: u64 = 500_000_000;

pub struct Original {
    pub puzzle: Box<dyn Puzzle>,
    pub outcome: Outcome,
    pub findings: Vec<Finding>,
    /// Absent unless the level is solved, and its effort can be measured in a moment.
    pub effort: Option<Effort>,
}

impl Original {
    /// Absent if the level has errors that a variant may not have, as an empty room does.
    pub fn measure(mutator: &dyn Mutator, options: &GenerateOptions<'_>) -> Option<Self> {
        let whole = &options.limits;
        let brief =
            Limits { states: whole.states.min(BRIEF_STATES), work: whole.work.min(BRIEF_WORK), ..whole.clone() };
        let review = |request: Request<'_>| mutator.review(mutator.original(), &request);
        let (outcome, findings) = match options.method {
            Method::Preset(Preset::Mend | Preset::Simplify | Preset::Tighten) => {
                review(Request::verdict(whole.clone()))
            }
            // A level whose shortest solution takes long to prove is compared by the routes that are quick to find.
            Method::Preset(Preset::Harder) => review(Request::verdict(brief.clone()))
                .filter(|(outcome, _)| outcome.is_settled)
                .or_else(|| review(Request::any_solution(whole.clone()))),
            _ => review(Request::verdict(brief.clone())),
        }?;
        let puzzle = mutator.puzzle(mutator.original())?;
        let effort = outcome.solution().and_then(|_| Effort::measure(&*puzzle, &brief, |_| true));
        let findings = findings.into_iter().filter_map(options.report).collect();
        Some(Self { puzzle, outcome, findings, effort: effort.filter(|effort| effort.is_exact) })
    }

    /// The length of its solution, if that is proven to be the shortest.
    pub fn shortest(&self) -> Option<usize> {
        self.outcome.solution().filter(|solution| solution.is_shortest).map(|solution| solution.length())
    }
}
