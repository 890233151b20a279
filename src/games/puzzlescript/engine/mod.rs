//! The rules of play. Each object and each movement is a plane of bits, and a pattern is matched by shifts and ANDs.
//!
//! `compile/` expands each rule into plain copies, in the official order. `plan/` fits those to one level: rules about
//! objects that cannot occur there are dropped, and objects that cannot change stay out of the state. Matches that
//! cannot disturb each other are replaced at once (`bulk.rs`). The engine is specialised for the number of words in a
//! plane.
//!
//! A person always plays the whole game, including the rules that only make a sound or show a message. The solver plays
//! a smaller version of it, which `solver/` describes.

mod analysis;
mod bitboard_engine;
mod bits;
mod boards;
mod bulk;
mod chance;
pub mod compile;
mod contents;
mod estimate;
mod fuel;
mod game;
mod inputs;
mod interface;
mod movement;
pub mod object_roles;
mod plan;
pub mod play;
mod probe;
pub mod pushing;
pub mod puzzle;
mod reduced;
mod rewriting;
mod rng;
mod slice;
mod sokoban;
pub mod solver;
mod space;
#[cfg(test)]
pub mod tests;
pub mod trace;
mod turns;
mod watch;

pub use self::game::CompiledGame;

use self::chance::Draws;
use self::inputs::Input;
use self::pushing::{SokobanLevel, Trial};
use self::reduced::{Possibilities, ReducedSpace};
use self::trace::Trace;
use crate::base::{Board, Pos};
use crate::model::{Event, Frame, WatchedSpace};
use crate::search::{Algorithm, Limits, Search, Searchable, Stop};

/// A level in play, whatever its size. After [`Self::prepare_search`] it is the level's state space instead.
pub trait Engine: Searchable {
    /// From now on, an input ends as [`Ending::Runaway`] when these limits are cancelled, or out of time or work.
    fn set_limits(&mut self, limits: &Limits);

    /// Does what happens before the first input.
    fn begin(&mut self) -> Ending;

    /// As [`Self::begin`], but with every sequence of draws. Returns `None` unless they all end alike.
    fn begin_with_every_draw(&mut self) -> Option<Ending>;

    /// Plays a turn, with those that `again` adds to it.
    fn play(&mut self, input: Input) -> Ending;

    fn undo(&mut self);

    fn restart(&mut self) -> Ending;

    fn current_board(&self) -> Board;

    /// Forgets the turns that were recorded, and records those that follow.
    fn record_turns(&mut self);

    /// The turns that were recorded. A frame has no player unless there is one on its board.
    fn recorded_turns(&self) -> Vec<Frame>;

    /// Traces the turns that follow, in about so many steps. The turns must be recorded too.
    fn trace_turns(&mut self, room: usize);

    /// Stops tracing, and returns the trace of an input that ended in this way. Absent if it was not traced.
    fn take_trace(&mut self, ending: Ending) -> Option<Trace>;

    /// The random numbers that are yet to be drawn.
    fn draws(&self) -> Draws;

    /// The first cell that holds the player, going down each column in turn.
    fn player(&self) -> Option<Pos>;

    /// The board that a rule's `restart` goes back to. Absent if no rule has that command.
    fn restart_board(&self) -> Option<Board>;

    fn set_restart_board(&mut self, board: &Board);

    /// The words that a state of the space would start with on a board of the same size. It may be a board of the
    /// whole game, or of another level.
    fn pack_board(&self, board: &Board) -> Vec<u64>;

    /// Another engine at the same point of play.
    fn duplicate(&self) -> Box<dyn Engine>;

    fn facts(&self) -> LevelFacts;

    /// Why the last input ended as [`Ending::Runaway`].
    fn stop_reason(&self) -> Stop;

    /// How much work play has taken so far.
    fn work(&self) -> u64;

    /// Stops keeping boards for undo and for frames, which a long replay has no memory for.
    fn forget_history(&mut self);

    /// Makes the present board the start of the state space. From then on the engine is only good for searching.
    fn prepare_search(&mut self);

    /// Whether chance or the clock can play a part, as far as the rules show.
    fn may_have_doubts(&self) -> bool;

    /// What the searches so far have met.
    fn doubts(&self) -> Doubts;

    /// Runs one of the plain searches, with limits that also hold within a turn.
    fn search_within(&mut self, algorithm: Algorithm, limits: &Limits) -> Search {
        // Doubts are kept in the engine, and other threads would have their own.
        let limits = Limits { uses_all_cores: limits.uses_all_cores && !self.may_have_doubts(), ..limits.clone() };
        self.set_limits(&limits);
        self.search(algorithm, &limits)
    }

    /// Whether the last of some numbered moves wins from the start of the space, whatever is drawn.
    fn is_won_by(&mut self, moves: &[u8]) -> bool;

    /// The start of the space as a Sokoban level, if the game seems to be that.
    fn sokoban(&mut self, trial: Trial) -> Option<SokobanLevel>;

    /// The space without what a search need not see. `is_opening` says that its start is that of the level.
    fn reduced(&self, is_opening: bool, most_work: u64) -> Box<dyn ReducedSpace>;

    /// The space with its dead states marked rather than left out.
    fn watched_space(&self, most_work: u64) -> Box<dyn WatchedSpace>;

    /// The watched events of the last input.
    fn events(&self) -> Vec<Event>;

    /// A bound on what can happen from the present board on.
    fn possibilities(&self) -> Possibilities;
}

/// What keeps a search from being the whole truth about a level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubts {
    /// Some move was left out, because chance decides how it ends.
    pub met_chance: bool,
    /// Some tick of the clock did something.
    pub met_clock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The turn is over, and the game waits for the next input.
    Rests,
    Wins,
    /// No input is taken any more, because `again` repeats for ever or a watch has ended the run.
    Stuck,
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
    /// The number of the first rule that draws a random number.
    pub random_rule: Option<usize>,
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
