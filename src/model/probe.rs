//! What design analysis can ask of a puzzle: what a play does, and how the puzzle goes when something is changed.

use std::collections::BTreeSet;

use super::{Outcome, Puzzle, Request};
use crate::base::{Board, Object, Pos};
use crate::search::{Limits, Space, Stop};

/// Something that can happen in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// The rule with this number fires.
    Rule(usize),
    /// Some object of this kind is used. What counts as a use is up to the game.
    Object(Object),
    /// The object that starts on this cell is used.
    Piece(Pos, Object),
}

/// Runs experiments on one puzzle. It may keep what it has prepared, so it lives only as long as one analysis.
///
/// Wherever a method takes several events, it means any one of them.
pub trait Probe {
    /// How many rules the game has. They are numbered from 0.
    fn rule_count(&self) -> usize {
        0
    }

    /// Plays numbered moves from the start, until they run out, one ends the run, or a limit is met.
    fn log_events(&self, moves: &[u8], limits: &Limits) -> EventLog;

    /// Whether it is proven, without a search, that an event happens in no play.
    fn is_impossible(&self, event: Event) -> bool;

    /// Solves the level with every move forbidden in which one of the events happens.
    fn solve_avoiding(&self, events: &[Event], request: &Request<'_>) -> Outcome;

    /// Solves the level as if one of the events were its goal.
    fn solve_seeking(&self, events: &[Event], request: &Request<'_>) -> Outcome;

    /// The puzzle without the rules, objects or pieces of some events. Absent if that is proven to change no verdict.
    fn without(&self, events: &[Event]) -> Option<Box<dyn Puzzle>>;

    /// The puzzle with a wall on one of [`Contents::floor`].
    fn with_wall(&self, pos: Pos) -> Box<dyn Puzzle>;

    /// What the level is made of.
    fn contents(&self) -> Contents;

    /// The level's states with a single move on each edge. Absent if play does not begin, or chance decides how.
    fn space(&self, watched: &[Event], limits: &Limits) -> Option<Box<dyn WatchedSpace>>;
}

/// What happened in a play.
#[derive(Default)]
pub struct EventLog {
    pub events: BTreeSet<Event>,
    /// Whether the last move won, and just the same would happen whatever is drawn at random.
    pub is_sure_win: bool,
    pub work: u64,
}

impl EventLog {
    pub fn has_any(&self, events: &[Event]) -> bool {
        events.iter().any(|event| self.events.contains(event))
    }
}

/// The parts of a level that a designer might take out or wall off.
#[derive(Default)]
pub struct Contents {
    /// The objects that are neither scenery nor the player, in reading order.
    pub pieces: Vec<(Pos, Object)>,
    /// The empty cells that something may get to. There are none in a level that has no wall to put on them.
    pub floor: Vec<Pos>,
    /// The cells without a wall that nothing which moves can get to. This is proven, and there may be more.
    pub unreachable: Vec<Pos>,
}

/// A space that keeps its dead states, and can tell what a move does.
///
/// Challenge is measured on it, so its estimate and its dead test should see about what a player does at a glance.
pub trait WatchedSpace: Space {
    /// Whether one of the watched events happens in a move from a state.
    fn is_watched(&mut self, state: &[u64], input: u8) -> Result<bool, Stop>;

    /// Whether some move has been left out, because chance decides how it ends.
    fn has_met_chance(&self) -> bool {
        false
    }

    /// Whether an object of a [`Board`] is the player, or a part of it.
    fn is_player(&self, object: Object) -> bool;
}

impl dyn WatchedSpace + '_ {
    /// The cells whose objects, the player aside, differ between two boards.
    pub fn changed_cells(&self, before: &Board, after: &Board) -> Vec<Pos> {
        let others =
            |objects: &[Object]| Vec::from_iter(objects.iter().copied().filter(|&object| !self.is_player(object)));
        let differs = |pos, objects| before.at(pos) != objects && others(before.at(pos)) != others(objects);
        after.iter().filter(|&(pos, objects)| differs(pos, objects)).map(|(pos, _)| pos).collect()
    }
}
