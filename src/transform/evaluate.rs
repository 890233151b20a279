//! Solves a candidate, and spends more on it only while it can still make the list.

use super::{Candidate, GenerateOptions, Mutator, Rank, Suggestion};
use crate::model::LevelGrid;
use crate::search::{Algorithm, End, Limits, Search, Stop, effort};

/// Higher is better.
pub type Score = [isize; 2];

pub enum Evaluation {
    /// It is no level, or is won already.
    Malformed,
    Unsolvable,
    Unknown,
    /// The whole search was stopped first.
    Interrupted,
    /// With the suggestion, if it makes the list.
    Solved(Option<Box<Suggestion>>),
}

/// What is known of a solved candidate. Effort and length only ever fall as more is spent on it.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub effort: usize,
    pub length: usize,
    pub changes: usize,
    pub warnings: usize,
}

impl Rank {
    pub fn score(self, metrics: Metrics) -> Score {
        let [effort, length, changes, warnings] =
            [metrics.effort, metrics.length, metrics.changes, metrics.warnings].map(|figure| figure as isize);
        match self {
            Self::Effort => [effort, length],
            Self::Length => [length, effort],
            Self::Quality => [-warnings, effort],
            Self::FewestChanges => [-changes, effort],
            Self::MostChanges => [changes, effort],
        }
    }
}

pub struct Evaluator<'a> {
    pub options: &'a GenerateOptions,
    /// For finding a win.
    pub limits: Limits,
    /// For proving what is shortest.
    pub proof: Limits,
    /// The score to beat, once the list is full.
    pub threshold: Option<Score>,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, grid: &LevelGrid, changes: usize, candidate: &mut dyn Candidate) -> Evaluation {
        // Most candidates cannot be won, and breadth first is the cheapest way to see that.
        let mut search = candidate.search(Algorithm::BreadthFirst, &self.limits);
        if let End::Stopped { .. } = search.end {
            search = candidate.search(Algorithm::Greedy, &self.limits);
        }
        let evaluation = match search.end {
            End::Exhausted => Evaluation::Unsolvable,
            End::Stopped { .. } => Evaluation::Unknown,
            End::Won { moves, is_shortest } => {
                let metrics = Metrics { effort: search.states, length: moves.len(), changes, warnings: 0 };
                Evaluation::Solved(self.rank_solved(grid, candidate, metrics, (moves, is_shortest)).map(Box::new))
            }
        };
        if matches!(self.limits.check_time(), Err(Stop::Time | Stop::Cancelled)) {
            Evaluation::Interrupted
        } else {
            evaluation
        }
    }

    fn can_make_the_list(&self, metrics: Metrics) -> Option<()> {
        let options = self.options;
        let is_enough = metrics.effort >= options.min_effort && metrics.length >= *options.lengths.start();
        (is_enough && self.threshold.is_none_or(|threshold| options.rank.score(metrics) > threshold)).then_some(())
    }

    fn rank_solved(
        &self,
        grid: &LevelGrid,
        candidate: &mut dyn Candidate,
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
            self.can_make_the_list(metrics)?;
            let limits = match algorithm {
                Algorithm::BreadthFirst => Limits { moves: *options.lengths.end(), ..self.proof.clone() },
                _ => Limits { states: metrics.effort, ..self.limits.clone() },
            };
            if let Search { end: End::Won { moves: found, is_shortest: is_proven }, states } =
                candidate.search(algorithm, &limits)
            {
                metrics.effort = metrics.effort.min(states);
                if !is_shortest && (is_proven || found.len() < moves.len()) {
                    (moves, is_shortest) = (found, is_proven);
                }
                metrics.length = moves.len();
            }
        }
        let needs_proof = options.is_unique || options.rank == Rank::Length || options.lengths != (0..=usize::MAX);
        (options.lengths.contains(&metrics.length) && (is_shortest || !needs_proof)).then_some(())?;
        self.can_make_the_list(metrics)?;
        if options.rank == Rank::Quality {
            metrics.warnings = candidate.warnings(&self.proof)?;
            self.can_make_the_list(metrics)?;
        }
        (!options.is_unique || candidate.has_one_solution(&self.proof)).then_some(())?;
        let moves = moves.iter().map(|&input| b"UDLRX"[usize::from(input)] as char).collect();
        Some(Suggestion { grid: grid.clone(), metrics, moves, is_shortest })
    }
}

/// The shortest length and the effort of the level as it is. Absent unless both are found within the limits.
pub fn measure(mutator: &dyn Mutator, limits: &Limits) -> Option<(usize, usize)> {
    let mut original = mutator.candidate(mutator.original())?;
    let Search { end: End::Won { moves, .. }, states } = original.search(Algorithm::BreadthFirst, limits) else {
        return None;
    };
    let fewest = effort(&Limits { states, ..limits.clone() }, |algorithm, limits| match algorithm {
        Algorithm::BreadthFirst => Some(states),
        _ => original.search(algorithm, limits).states_to_win(),
    });
    Some((moves.len(), fewest?))
}
