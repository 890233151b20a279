//! Solves and measures a candidate, and stops early once it cannot be among the best results.

use super::{GenerateOptions, Rank, Suggestion};
use crate::analysis::challenge;
use crate::model::{LevelGrid, Mutator, Puzzle, Request};
use crate::search::{Algorithm, End, Limits, Search, Searchable, Stop, effort};

/// The two figures that candidates are compared by, the more important one first. Higher is better.
pub type Score = [isize; 2];

pub enum Evaluation {
    /// The candidate is not a valid level, or is won already.
    Malformed,
    Unsolvable,
    Unknown,
    /// The whole run was cancelled or ran out of time before the candidate had a verdict.
    Interrupted,
    /// The candidate was solved. This holds its suggestion if it is good enough for the list of results.
    Solved(Option<Box<Suggestion>>),
}

/// What is known of a solved candidate. Effort and length only ever fall as more is spent on it.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub effort: usize,
    pub length: usize,
    pub changes: usize,
    pub warnings: usize,
    /// It is only measured where results are ranked by it, and then last.
    pub challenge: Option<f64>,
}

impl Rank {
    pub fn score(self, metrics: Metrics) -> Score {
        let [effort, length, changes, warnings] =
            [metrics.effort, metrics.length, metrics.changes, metrics.warnings].map(|figure| figure as isize);
        match self {
            Self::Effort => [effort, length],
            Self::Length => [length, effort],
            Self::Challenge => [metrics.challenge.map_or(isize::MAX, |score| (100.0 * score).round() as isize), effort],
            Self::Quality => [-warnings, effort],
            Self::FewestChanges => [-changes, effort],
            Self::MostChanges => [changes, effort],
        }
    }
}

pub struct Evaluator<'a> {
    pub mutator: &'a dyn Mutator,
    pub options: &'a GenerateOptions,
    /// The limits on a search for any solution.
    pub limits: Limits,
    /// The larger limits on a search that proves which solution is shortest.
    pub proof_limits: Limits,
    /// The score to beat, once the list is full.
    pub threshold: Option<Score>,
}

/// A variant that is being evaluated.
struct Variant<'a> {
    grid: &'a LevelGrid,
    puzzle: Box<dyn Puzzle>,
    space: Box<dyn Searchable>,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, grid: &LevelGrid) -> Evaluation {
        if self.limits.check_time().is_err() {
            return Evaluation::Interrupted;
        }
        let Some(puzzle) = self.mutator.puzzle(grid) else { return Evaluation::Malformed };
        let Some(mut space) = puzzle.space(&self.limits) else { return Evaluation::Malformed };
        let changes = || grid.changes(self.mutator.original()).count();
        match puzzle.is_winnable(&self.limits) {
            Some(false) => return Evaluation::Unsolvable,
            Some(true) if self.is_too_easy(&mut *space, changes()) => return Evaluation::Solved(None),
            Some(true) | None => {}
        }
        // Most candidates cannot be won, and breadth first is the cheapest of the plain searches to see that.
        let mut search = space.search(Algorithm::BreadthFirst, &self.limits);
        if let End::Stopped { .. } = search.end {
            search = space.search(Algorithm::Greedy, &self.limits);
        }
        let evaluation = match search.end {
            End::Exhausted => Evaluation::Unsolvable,
            End::Stopped { .. } => Evaluation::Unknown,
            End::Won { moves, is_shortest } => {
                let metrics = Metrics {
                    effort: search.states,
                    length: moves.len(),
                    changes: changes(),
                    warnings: 0,
                    challenge: None,
                };
                Evaluation::Solved(
                    self.rank_solved(Variant { grid, puzzle, space }, metrics, (moves, is_shortest)).map(Box::new),
                )
            }
        };
        if matches!(self.limits.check_time(), Err(Stop::Time | Stop::Cancelled)) {
            Evaluation::Interrupted
        } else {
            evaluation
        }
    }

    /// Whether greedy search, which mostly needs the fewest states, shows that a candidate will not be in the results.
    fn is_too_easy(&self, space: &mut dyn Searchable, changes: usize) -> bool {
        if self.threshold.is_none() {
            return false;
        }
        let Search { end: End::Won { moves, .. }, states, .. } = space.search(Algorithm::Greedy, &self.limits) else {
            return false;
        };
        !self.can_qualify(Metrics { effort: states, length: moves.len(), changes, warnings: 0, challenge: None })
    }

    fn can_qualify(&self, metrics: Metrics) -> bool {
        let options = self.options;
        let is_enough = metrics.effort >= options.min_effort && metrics.length >= *options.lengths.start();
        is_enough && self.threshold.is_none_or(|threshold| options.rank.score(metrics) > threshold)
    }

    /// Measures a solved variant. Returns `None` as soon as it is clear that the variant will not be in the results.
    fn rank_solved(
        &self,
        Variant { grid, puzzle, mut space }: Variant<'_>,
        mut metrics: Metrics,
        (mut moves, mut is_shortest): (Vec<u8>, bool),
    ) -> Option<Suggestion> {
        let options = self.options;
        let others = if is_shortest {
            [Algorithm::Greedy, Algorithm::AStar]
        } else {
            [Algorithm::AStar, Algorithm::BreadthFirst]
        };
        for algorithm in others {
            if !self.can_qualify(metrics) {
                return None;
            }
            let limits = match algorithm {
                Algorithm::BreadthFirst => Limits { moves: *options.lengths.end(), ..self.proof_limits.clone() },
                _ => Limits { states: metrics.effort, ..self.limits.clone() },
            };
            if let Search { end: End::Won { moves: found, is_shortest: is_proven }, states, .. } =
                space.search(algorithm, &limits)
            {
                metrics.effort = metrics.effort.min(states);
                if !is_shortest && (is_proven || found.len() < moves.len()) {
                    (moves, is_shortest) = (found, is_proven);
                }
                metrics.length = moves.len();
            }
        }
        let needs_proof = options.is_unique
            || matches!(options.rank, Rank::Length | Rank::Challenge)
            || options.lengths != (0..=usize::MAX);
        if !options.lengths.contains(&metrics.length) || (needs_proof && !is_shortest) || !self.can_qualify(metrics) {
            return None;
        }
        if options.rank == Rank::Quality {
            metrics.warnings =
                self.mutator.count_warnings(grid, &puzzle.solve(&Request::review(self.proof_limits.clone())))?;
            if !self.can_qualify(metrics) {
                return None;
            }
        }
        if options.rank == Rank::Challenge {
            metrics.challenge = Some(challenge(&*puzzle, &moves, is_shortest, &options.limits)?.score);
            if !self.can_qualify(metrics) {
                return None;
            }
        }
        if options.is_unique && space.count_shortest(&self.proof_limits) != Some(1) {
            return None;
        }
        Some(Suggestion { grid: grid.clone(), metrics, moves: puzzle.write_moves(&moves), is_shortest })
    }
}

/// The length of the original level's shortest solution, and its effort. Returns `None` unless both are found within
/// the limits.
pub fn measure(mutator: &dyn Mutator, limits: &Limits) -> Option<(usize, usize)> {
    let mut original = original_space(mutator, limits)?;
    let Search { end: End::Won { moves, .. }, states, .. } = original.search(Algorithm::BreadthFirst, limits) else {
        return None;
    };
    let fewest = effort(&Limits { states, ..limits.clone() }, |algorithm, limits| match algorithm {
        Algorithm::BreadthFirst => Some(states),
        _ => original.search(algorithm, limits).states_to_win(),
    });
    Some((moves.len(), fewest?))
}

/// The state space of the level as it is written.
pub fn original_space(mutator: &dyn Mutator, limits: &Limits) -> Option<Box<dyn Searchable>> {
    mutator.puzzle(mutator.original())?.space(limits)
}
