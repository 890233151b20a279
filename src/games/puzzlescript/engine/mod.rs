//! The rules of play. Each object and each movement is a plane of bits, and a pattern is matched by shifts and ANDs.

mod analysis;
mod bitboard_engine;
mod bits;
mod boards;
mod bulk;
pub mod compile;
mod estimate;
mod fuel;
mod game;
mod movement;
mod plan;
pub mod play;
pub mod puzzle;
mod rewriting;
mod rng;
pub mod solver;
mod space;

pub use self::game::CompiledGame;

use super::syntax::pattern::Motion;
use crate::base::Board;
use crate::search::{Limits, Searchable, Stop};

/// A level in play, whatever its size. After [`Self::prepare_search`] it is the level's state space instead.
pub trait Engine: Searchable {
    /// From now on, an input ends as [`Ending::Runaway`] when these limits are cancelled, or out of time or work.
    fn set_limits(&mut self, limits: &Limits);

    /// Does what happens before the first input.
    fn begin(&mut self) -> Ending;

    /// Plays a turn, with those that `again` adds to it.
    fn play(&mut self, input: Option<Motion>) -> Ending;

    fn undo(&mut self);

    fn restart(&mut self) -> Ending;

    fn current_board(&self) -> Board;

    fn facts(&self) -> LevelFacts;

    /// Why the last input ended as [`Ending::Runaway`].
    fn stop_reason(&self) -> Stop;

    /// How much work play has taken so far.
    fn work(&self) -> u64;

    /// Stops keeping boards for undo, which a long replay has no memory for.
    fn forget_history(&mut self);

    /// Makes the present board the start of the state space. From then on the engine is only good for searching.
    fn prepare_search(&mut self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The turn is over, and the game waits for the next input.
    Rests,
    Wins,
    /// `again` repeats for ever, so no input is taken any more.
    Cycles,
    /// The input ran out of fuel or met a limit before it ended, and the board is meaningless.
    Runaway,
}

/// What is known of a level at this point of play.
#[derive(Clone, Copy, Debug)]
pub struct LevelFacts {
    pub has_player: bool,
    pub meets_conditions: bool,
    /// Whether there is a win condition, or a rule that says `win`.
    pub can_be_won: bool,
    pub is_random: bool,
    pub first_loop: Option<Loop>,
}

/// A rule that had to be cut short.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub rule: usize,
    pub kind: LoopKind,
}

#[derive(Clone, Copy, Debug)]
pub enum LoopKind {
    Group,
    Loop,
    Again,
    /// The rule has too many matches.
    Matches,
}
