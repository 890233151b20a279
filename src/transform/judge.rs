//! Solves a candidate, and spends more on it only while it can still make the list.

use super::{Brief, Candidate, Rank, Sketch, Studio, Suggestion};
use crate::search::{Algorithm, End, Limits, Search, Stop, effort};

/// Higher is better.
pub type Score = [isize; 2];

pub enum Judgement {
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
pub struct Figures {
    pub effort: usize,
    pub length: usize,
    pub changes: usize,
    pub warnings: usize,
}

impl Rank {
    pub fn score(self, figures: Figures) -> Score {
        let [effort, length, changes, warnings] =
            [figures.effort, figures.length, figures.changes, figures.warnings].map(|figure| figure as isize);
        match self {
            Self::Effort => [effort, length],
            Self::Length => [length, effort],
            Self::Quality => [-warnings, effort],
            Self::FewestChanges => [-changes, effort],
            Self::MostChanges => [changes, effort],
        }
    }
}

pub struct Judge<'a> {
    pub brief: &'a Brief,
    /// For finding a win.
    pub limits: Limits,
    /// For proving what is shortest.
    pub proof: Limits,
    /// The score to beat, once the list is full.
    pub bar: Option<Score>,
}

impl Judge<'_> {
    pub fn judge(&self, sketch: &Sketch, changes: usize, candidate: &mut dyn Candidate) -> Judgement {
        // Most candidates cannot be won, and breadth first is the cheapest way to see that.
        let mut search = candidate.search(Algorithm::BreadthFirst, &self.limits);
        if let End::Stopped { .. } = search.end {
            search = candidate.search(Algorithm::Greedy, &self.limits);
        }
        let judgement = match search.end {
            End::Exhausted => Judgement::Unsolvable,
            End::Stopped { .. } => Judgement::Unknown,
            End::Won { moves, is_shortest } => {
                let figures = Figures { effort: search.states, length: moves.len(), changes, warnings: 0 };
                Judgement::Solved(self.contend(sketch, candidate, figures, (moves, is_shortest)).map(Box::new))
            }
        };
        if matches!(self.limits.check_time(), Err(Stop::Time | Stop::Cancelled)) {
            Judgement::Interrupted
        } else {
            judgement
        }
    }

    fn is_in_the_running(&self, figures: Figures) -> Option<()> {
        let brief = self.brief;
        let is_enough = figures.effort >= brief.min_effort && figures.length >= *brief.lengths.start();
        (is_enough && self.bar.is_none_or(|bar| brief.rank.score(figures) > bar)).then_some(())
    }

    fn contend(
        &self,
        sketch: &Sketch,
        candidate: &mut dyn Candidate,
        mut figures: Figures,
        (mut moves, mut is_shortest): (Vec<u8>, bool),
    ) -> Option<Suggestion> {
        let brief = self.brief;
        let others = if is_shortest {
            [Algorithm::Greedy, Algorithm::AStar]
        } else {
            [Algorithm::AStar, Algorithm::BreadthFirst]
        };
        for algorithm in others {
            self.is_in_the_running(figures)?;
            let limits = match algorithm {
                Algorithm::BreadthFirst => Limits { moves: *brief.lengths.end(), ..self.proof.clone() },
                _ => Limits { states: figures.effort, ..self.limits.clone() },
            };
            if let Search { end: End::Won { moves: found, is_shortest: is_proven }, states } =
                candidate.search(algorithm, &limits)
            {
                figures.effort = figures.effort.min(states);
                if !is_shortest && (is_proven || found.len() < moves.len()) {
                    (moves, is_shortest) = (found, is_proven);
                }
                figures.length = moves.len();
            }
        }
        let needs_proof = brief.is_unique || brief.rank == Rank::Length || brief.lengths != (0..=usize::MAX);
        (brief.lengths.contains(&figures.length) && (is_shortest || !needs_proof)).then_some(())?;
        self.is_in_the_running(figures)?;
        if brief.rank == Rank::Quality {
            figures.warnings = candidate.warnings(&self.proof)?;
            self.is_in_the_running(figures)?;
        }
        (!brief.is_unique || candidate.has_one_solution(&self.proof)).then_some(())?;
        let moves = moves.iter().map(|&input| b"UDLRX"[usize::from(input)] as char).collect();
        Some(Suggestion { sketch: sketch.clone(), figures, moves, is_shortest })
    }
}

/// The shortest length and the effort of the level as it is. Absent unless both are found within the limits.
pub fn measure(studio: &dyn Studio, limits: &Limits) -> Option<(usize, usize)> {
    let mut original = studio.candidate(studio.original())?;
    let Search { end: End::Won { moves, .. }, states } = original.search(Algorithm::BreadthFirst, limits) else {
        return None;
    };
    let fewest = effort(&Limits { states, ..limits.clone() }, |algorithm, limits| match algorithm {
        Algorithm::BreadthFirst => Some(states),
        _ => original.search(algorithm, limits).states_to_win(),
    });
    Some((moves.len(), fewest?))
}
