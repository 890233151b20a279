//! A level that can be solved, and what solving it gives.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Frame, Play, PlayOptions, Probe};
use crate::base::words::{count, thousands};
use crate::search::{Algorithm, End, Limits, Search, Searchable, ShortestPaths, Stop};

/// A level as its solver sees it: all that affects play, and no text.
pub trait Puzzle: Send + Sync {
    /// A hash that is equal for levels that play alike, so that an edit to a name or a comment solves nothing again.
    fn key(&self) -> u128;

    /// The letter of each move that the level allows, in the order of the moves' numbers.
    fn move_letters(&self) -> &'static [char];

    /// What a person sees when the level first waits for a key. Absent if the game only shows the level as it is
    /// written, or if the opening turn does not end.
    fn opening(&self) -> Option<&Frame> {
        None
    }

    /// Starts a run for a person to play.
    fn play(&self, options: PlayOptions<'_>) -> Box<dyn Play>;

    /// Plays numbered moves from the start, until they run out or one ends the run. The error says why it was cut short.
    fn replay(&self, moves: &[u8], limits: &Limits) -> Result<Replay, Stop>;

    /// The states and moves, for any search. Absent if there is nothing to search: the level is won before it starts,
    /// has no player, or depends on chance.
    fn space(&self, limits: &Limits) -> Option<Box<dyn Searchable>>;

    /// Whether the level can be won, if the game has a quicker way to tell than a search of its space, and that ends
    /// within the limits. It is for a caller that tries many levels.
    fn is_winnable(&self, _: &Limits) -> Option<bool> {
        None
    }

    /// Searches the space in the way that suits the game, and gathers what its lints need.
    fn solve(&self, request: &Request<'_>) -> Outcome;

    /// Prepares for the experiments of design analysis.
    fn probe(&self) -> Box<dyn Probe + '_>;

    /// The letters of some numbered moves.
    fn write_moves(&self, moves: &[u8]) -> String {
        moves.iter().map(|&input| self.move_letters()[usize::from(input)]).collect()
    }

    /// The numbers of some moves, in either letter case. Absent if one is not a move here.
    fn read_moves(&self, letters: &str) -> Option<Vec<u8>> {
        let number = |letter: char| self.move_letters().iter().position(|known| known.eq_ignore_ascii_case(&letter));
        letters.chars().map(|letter| Some(number(letter)? as u8)).collect()
    }
}

/// How a list of moves ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub end: ReplayEnd,
    /// How many of the moves were played, the one that ended the run included.
    pub played: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayEnd {
    Won,
    /// The moves ran out first.
    Unfinished,
    /// The last move was not allowed, or left the player unable to go on.
    Failed,
}

/// What is asked of [`Puzzle::solve`].
#[derive(Clone)]
pub struct Request<'a> {
    pub algorithm: Algorithm,
    pub limits: Limits,
    /// Whether to gather what the game's lints need, beyond the verdict.
    pub review: bool,
    /// Whether to go on, once a solution is found, to the proof of which is shortest.
    pub wants_shortest: bool,
    /// What was found for the level before it was edited. Its solution may still win, or nearly.
    pub earlier: Option<&'a Outcome>,
    /// Is told of a solution that is found before the search ends, while the proof that it is shortest goes on.
    pub on_route: Option<&'a (dyn Fn(Outcome) + Sync)>,
}

impl Request<'_> {
    /// Asks for the verdict alone.
    pub fn verdict(limits: Limits) -> Self {
        Self { algorithm: Algorithm::Auto, limits, review: false, wants_shortest: true, earlier: None, on_route: None }
    }

    /// Asks only whether there is a solution, and for any that is found.
    pub fn any_solution(limits: Limits) -> Self {
        Self { wants_shortest: false, ..Self::verdict(limits) }
    }

    /// Asks for the verdict, and for what the lints need.
    pub fn review(limits: Limits) -> Self {
        Self { review: true, ..Self::verdict(limits) }
    }
}

/// What solving a level found.
#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// How many states the search stored.
    pub states: usize,
    /// About how much work it took, in a game that counts that.
    pub work: u64,
    /// Whether it is final, so that no larger budget could change the verdict.
    pub is_settled: bool,
    /// The verdict may be settled, but a limit cut short one of the searches that the review draws on.
    pub has_partial_review: bool,
    /// Facts for the game's lints, in a type that only that game knows.
    review: Option<Arc<dyn Any + Send + Sync>>,
}

impl Outcome {
    pub fn new(verdict: Verdict, states: usize) -> Self {
        let is_settled = match &verdict {
            Verdict::Solved(solution) => solution.is_shortest,
            Verdict::Unsolvable => true,
            Verdict::Unknown { reason, .. } => !matches!(reason, Reason::Stopped(stop) if *stop != Stop::Runaway),
        };
        Self { verdict, states, work: 0, is_settled, has_partial_review: false, review: None }
    }

    /// `letters` names the game's moves, in the order of their numbers.
    pub fn of_search(search: &Search, letters: &[char]) -> Self {
        let verdict = match search.end {
            End::Won { ref moves, is_shortest } => {
                let moves = moves.iter().map(|&input| letters[usize::from(input)]).collect();
                Verdict::Solved(Solution { moves, is_shortest, ..Solution::default() })
            }
            End::Exhausted => Verdict::Unsolvable,
            End::Stopped { lower_bound, stop } => Verdict::Unknown { lower_bound, reason: Reason::Stopped(stop) },
        };
        Self::new(verdict, search.states)
    }

    /// Adds to the work that it took.
    pub fn with_work(self, more: u64) -> Self {
        Self { work: self.work + more, ..self }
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
    /// It is proven that no moves win.
    Unsolvable,
    /// Any solution has at least `lower_bound` moves.
    Unknown {
        lower_bound: usize,
        reason: Reason,
    },
}

impl Verdict {
    /// The word for it in JSON output.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// A few words that fit into a sentence, such as "7 moves".
    pub fn in_brief(&self) -> String {
        match self {
            Self::Solved(solution) if solution.is_shortest => count(solution.length(), "move"),
            Self::Solved(solution) => format!("at most {}", count(solution.length(), "move")),
            Self::Unsolvable | Self::Unknown { .. } => self.name().to_owned(),
        }
    }

    /// Whether two verdicts say the same, whatever their routes.
    pub fn is_like(&self, other: &Self) -> bool {
        self.in_brief() == other.in_brief()
    }

    /// Tells a player who has made some moves how they stand, given this verdict on the rest of the level.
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
                    _ if solution.is_timed => write!(f, " · in real time, for a player of any speed"),
                    _ if !solution.is_shortest => write!(f, " · maybe not the shortest"),
                    Some(ShortestPaths::MOST_COUNTED) => write!(f, " · countless solutions"),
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// A letter for each move.
    pub moves: String,
    /// Whether it is proven that no solution is shorter.
    pub is_shortest: bool,
    /// Whether the game's clock matters, so that the moves must be made between the right ticks.
    pub is_timed: bool,
    /// How many shortest solutions there are, where the game counts them.
    pub count: Option<u64>,
}

impl Solution {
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
    Crashed,
}

impl Reason {
    /// What a designer can do to get a verdict. `was_deep` says that the deep budget has been tried.
    pub fn advice(self, was_deep: bool) -> &'static str {
        match self {
            Self::Stopped(Stop::Memory) => "raise the budget's memory_mib",
            Self::Stopped(Stop::Cancelled) => "Solve starts it again",
            Self::Stopped(Stop::Runaway) => "make the looping rule settle",
            Self::Stopped(_) if was_deep => "raise the deep budget, or try fewer pieces",
            Self::Stopped(_) => "Solve searches deeper",
            Self::Random => "keep chance to what cannot affect a win",
            Self::Crashed => "please report it",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped(Stop::States | Stop::Work | Stop::Moves) => "the budget ran out",
            Self::Stopped(Stop::Memory) => "the memory cap was reached",
            Self::Stopped(Stop::Time) => "the time ran out",
            Self::Stopped(Stop::Cancelled) => "the search was cancelled",
            Self::Stopped(Stop::Runaway) => "a turn does not come to rest",
            Self::Random => "the rules are random",
            Self::Crashed => "the solver crashed, which is a bug in levelsmith",
        })
    }
}
