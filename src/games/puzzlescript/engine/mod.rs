//! The rules of play. Each object and each movement is a plane of bits, and a pattern is matched by shifts and ANDs.

mod analysis;
mod bitboard_engine;
mod bits;
mod boards;
mod bulk;
pub mod compile;
mod estimate;
mod fuel;
mod movement;
mod packing;
mod plan;
pub mod play;
mod rewriting;
mod rng;
pub mod solver;

use self::bitboard_engine::BitboardEngine;
use self::compile::Program;
use self::plan::Plan;
use super::syntax::pattern::Motion;
use crate::base::Board;
use crate::search::{Limits, Stop, Successors};

/// A level in play, whatever its size.
pub trait Engine: Send {
    /// From now on, an input runs away as soon as these limits say that time is up.
    fn set_limits(&mut self, limits: &Limits);

    /// Does what happens before the first input.
    fn begin(&mut self) -> Ending;

    /// A turn, with those that `again` adds to it.
    fn play(&mut self, input: Option<Motion>) -> Ending;

    fn undo(&mut self);

    fn restart(&mut self) -> Ending;

    fn board(&self) -> Board;

    fn facts(&self) -> LevelFacts;

    /// The present state, from which a search can start. From then on the engine is only good for searching.
    fn state(&mut self) -> Vec<u64>;

    /// As [`crate::search::Space::expand`].
    fn expand(&mut self, state: &[u64], inputs: &[Motion], successors: &mut Successors) -> Result<Option<u8>, Stop>;

    fn estimate(&mut self, state: &[u64]) -> u32;

    fn fork(&self) -> Box<dyn Engine>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It waits for the next input.
    Rests,
    Wins,
    /// `again` repeats for ever, so no input is taken any more.
    Cycles,
    /// It took too long to tell, and the board means nothing.
    Runaway,
}

/// What is known of a level at this point of play.
#[derive(Clone, Copy, Debug)]
pub struct LevelFacts {
    pub has_player: bool,
    pub meets_conditions: bool,
    /// There is a win condition, or a rule that says `win`.
    pub can_be_won: bool,
    pub is_random: bool,
    /// Some rule can fire although nothing is about to move, so the action key may do something.
    pub has_idle_rules: bool,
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
    /// It has too many matches.
    Matches,
}

/// The code is specialised for the number of words in a plane.
pub fn new(program: &Program, board: &Board, seed: &str) -> Box<dyn Engine> {
    let (plan, (width, height)) = (Plan::new(program, board), board.size());
    match (width * height).div_ceil(64) {
        ..=1 => Box::new(BitboardEngine::<1>::new(plan, board, seed)),
        2 => Box::new(BitboardEngine::<2>::new(plan, board, seed)),
        3..=4 => Box::new(BitboardEngine::<4>::new(plan, board, seed)),
        5..=8 => Box::new(BitboardEngine::<8>::new(plan, board, seed)),
        9..=16 => Box::new(BitboardEngine::<16>::new(plan, board, seed)),
        17..=32 => Box::new(BitboardEngine::<32>::new(plan, board, seed)),
        33..=128 => Box::new(BitboardEngine::<128>::new(plan, board, seed)),
        _ => Box::new(BitboardEngine::<1024>::new(plan, board, seed)),
    }
}
