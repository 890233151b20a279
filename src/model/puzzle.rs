//! A level that can be solved, and what solving it gives.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::base::words::{count, thousands};
use crate::search::{Algorithm, End, Limits, Search, Stop};

pub trait Puzzle: Send + Sync {
    /// Equal for levels that play alike, so that an edit to a name or a comment solves nothing again.
    fn key(&self) -> u128;

    fn solve(&self, request: &Request) -> Outcome;
}

#[derive(Clone, Debug)]
pub struct Request {
    pub algorithm: Algorithm,
    pub limits: Limits,
    /// Also works out what the game's rules need to judge the level.
    pub review: bool,
}

impl Request {
    pub fn review(limits: Limits) -> Self {
        Self { algorithm: Algorithm::Auto, limits, review: true }
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// How many states the search stored.
    pub states: usize,
    /// No larger budget could add anything.
    pub is_settled: bool,
    /// The game's own review.
    review: Option<Arc<dyn Any + Send + Sync>>,
}

impl Outcome {
    pub fn new(verdict: Verdict, states: usize) -> Self {
        let is_settled = match &verdict {
            Verdict::Solved(solution) => solution.is_shortest,
            Verdict::Unsolvable => true,
            Verdict::Unknown { reason, .. } => !matches!(reason, Reason::Stopped(stop) if *stop != Stop::Runaway),
        };
        Self { verdict, states, is_settled, review: None }
    }

    /// `letters` names the game's moves, in the order of their numbers.
    pub fn of_search(search: &Search, letters: &[char]) -> Self {
        let verdict = match search.end {
            End::Won { ref moves, is_shortest } => {
                let moves = moves.iter().map(|&input| letters[usize::from(input)]).collect();
                Verdict::Solved(Solution { moves, is_shortest, count: None })
            }
            End::Exhausted => Verdict::Unsolvable,
            End::Stopped { lower_bound, stop } => Verdict::Unknown { lower_bound, reason: Reason::Stopped(stop) },
        };
        Self::new(verdict, search.states)
    }

    pub fn with_review(self, review: impl Any + Send + Sync) -> Self {
        Self { review: Some(Arc::new(review)), ..self }
    }

    pub fn review<T: Any>(&self) -> Option<&T> {
        self.review.as_deref()?.downcast_ref()
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Verdict::Solved(solution) = &self.verdict { Some(solution) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved(Solution),
    /// Proven.
    Unsolvable,
    /// Any solution has at least `lower_bound` moves.
    Unknown {
        lower_bound: usize,
        reason: Reason,
    },
}

impl Verdict {
    /// As in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// What it means for a player who has made some moves, when it is about the rest of the level.
    pub fn outlook(&self, made: usize, par: Option<usize>) -> String {
        match self {
            Self::Solved(rest) => {
                let is_late = rest.is_shortest && par.is_some_and(|par| made + rest.length() > par);
                format!("winnable in {} more{}", rest.length(), if is_late { ", but not within par" } else { "" })
            }
            Self::Unsolvable => "not winnable from here".to_owned(),
            Self::Unknown { reason, .. } => format!("not known: {reason}"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => {
                write!(f, "✓ {}", count(solution.length(), "move"))?;
                match solution.count {
                    _ if !solution.is_shortest => write!(f, " · maybe not the shortest"),
                    Some(Solution::MOST_COUNTED) => write!(f, " · countless solutions"),
                    Some(solutions) => write!(f, " · {}", count(solutions, "solution")),
                    None => Ok(()),
                }
            }
            Self::Unsolvable => write!(f, "✗ unsolvable"),
            Self::Unknown { lower_bound: 0 | 1, reason } => write!(f, "? unknown · {reason}"),
            Self::Unknown { lower_bound, reason } => {
                write!(f, "? unknown · no solution within {} · {reason}", count(lower_bound - 1, "move"))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// A letter for each move.
    pub moves: String,
    /// Proven.
    pub is_shortest: bool,
    /// How many shortest solutions there are, where the game counts them.
    pub count: Option<u64>,
}

impl Solution {
    /// The largest whole number that JSON readers keep exact.
    pub const MOST_COUNTED: u64 = (1 << 53) - 1;

    /// A sentence for a hover anywhere in the level.
    pub fn summary(&self, effort: Option<usize>) -> String {
        let effort = effort.map(|effort| format!(", with an effort of {}", thousands(effort as u64)));
        format!("The level is solved in {}{}.", count(self.length(), "move"), effort.unwrap_or_default())
    }

    pub fn length(&self) -> usize {
        self.moves.len()
    }
}

/// Why a level has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Stopped(Stop),
    Random,
    RealTime,
    Crashed,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped(Stop::States | Stop::Moves) => "the budget ran out",
            Self::Stopped(Stop::Memory) => "the memory cap was reached",
            Self::Stopped(Stop::Time) => "the time ran out",
            Self::Stopped(Stop::Cancelled) => "the search was cancelled",
            Self::Stopped(Stop::Runaway) => "a turn does not come to rest",
            Self::Random => "the rules are random",
            Self::RealTime => "the game runs in real time",
            Self::Crashed => "the solver crashed, which is a bug in levelsmith",
        })
    }
}
