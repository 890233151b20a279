//! A record of all that happens in one move, for a person to step through.
//!
//! The trial turn that decides whether `again` goes on is left out, and a rule does not count as firing in it.
//!
//! The functions of a turn take `IS_TRACED` as a constant, so the copies of them that a search runs have no code for it.

mod movement;
mod recorder;
mod rules;

pub use self::recorder::Recorder;
use super::Ending;
use crate::base::{Board, Dir, Grid, Object, Pos};
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};

pub struct Trace {
    /// The board before the first step.
    pub start: Board,
    /// There is at least one.
    pub steps: Vec<Step>,
    /// If the trace ran out of room, how many steps it had by then. Each later step is the first firing of a rule or
    /// the end of the move, and its changes include those of the steps that were left out.
    pub cut_at: Option<usize>,
    pub ending: Ending,
}

#[derive(Clone)]
pub struct Step {
    pub kind: StepKind,
    /// How many turns of the move came before this step's.
    pub turn: usize,
    /// The cells that differ from the step before, in reading order.
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub enum StepKind {
    /// A turn starts, and the player is given its input.
    Start,
    Firing(Firing),
    Movement(Vec<Movement>),
    /// The turn starts again without some rigid groups, which are given by the numbers of their rules.
    Retry(Vec<usize>),
    /// A turn ends, and its commands are obeyed. They are absent if the player had to move and did not.
    End(Option<Commands>),
    /// What is left when the turns are over: the work of an undo or a restart, or of steps that were left out.
    Rest,
}

/// A rule is applied to one match.
#[derive(Clone)]
pub struct Firing {
    pub rule: usize,
    /// The direction in which the rule, as it is written, was read.
    pub direction: Dir,
    /// The cells of each bracket in turn, in the order in which they are written.
    pub cells: Vec<Pos>,
    /// Whether the rule had too many matches to take one by one. Then `cells` are all those that it changed.
    pub is_bulk: bool,
}

/// An object tries to leave its cell.
#[derive(Clone)]
pub struct Movement {
    pub object: Object,
    pub from: Pos,
    pub direction: Dir,
    pub blocker: Option<Blocker>,
}

#[derive(Clone, Copy)]
pub enum Blocker {
    Edge,
    Object(Object),
}

#[derive(Clone)]
pub struct Change {
    pub pos: Pos,
    pub before: Vec<Piece>,
    pub after: Vec<Piece>,
}

/// What a step does to an object in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Placed,
    Removed,
    Arrived,
    Left,
    /// It is given a movement, or loses the one that it had.
    Steered(Option<Motion>),
}

/// An object in a cell, with the movement that is pending for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub object: Object,
    pub motion: Option<Motion>,
}

/// A board in the middle of a turn. The pieces of a cell are in the order of their objects.
pub type Pieces = Grid<Vec<Piece>>;

impl Trace {
    /// Each firing, with the index of its step.
    pub fn firings(&self) -> impl Iterator<Item = (usize, &Firing)> {
        self.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.firing()?)))
    }

    /// How much room its steps take.
    pub fn size(&self) -> usize {
        self.steps.iter().map(Step::size).sum()
    }

    /// The steps from before any were left out.
    pub fn whole_steps(&self) -> &[Step] {
        &self.steps[..self.cut_at.unwrap_or(self.steps.len())]
    }

    /// The board that the first so many steps lead to.
    pub fn board_after(&self, steps: usize) -> Pieces {
        let mut board =
            self.start.map(|objects| objects.iter().map(|&object| Piece { object, motion: None }).collect());
        self.steps[..steps].iter().for_each(|step| step.apply(&mut board));
        board
    }
}

impl Step {
    pub fn firing(&self) -> Option<&Firing> {
        if let StepKind::Firing(firing) = &self.kind { Some(firing) } else { None }
    }

    pub fn movements(&self) -> &[Movement] {
        if let StepKind::Movement(movements) = &self.kind { movements } else { &[] }
    }

    /// How much of a trace's room it takes. One that changes many cells counts as several.
    fn size(&self) -> usize {
        1 + self.changes.len() / 16
    }

    /// Whether the rules run from the top after it.
    pub fn is_start(&self) -> bool {
        matches!(self.kind, StepKind::Start | StepKind::Retry(_))
    }

    /// Whether it starts a turn, starts it again or ends it.
    pub fn is_turn_boundary(&self) -> bool {
        self.is_start() || matches!(self.kind, StepKind::End(_))
    }

    /// Whether it takes back all that happened since the turn started.
    pub fn takes_turn_back(&self) -> bool {
        match self.kind {
            StepKind::Retry(_) => true,
            StepKind::End(commands) => commands.is_none_or(|commands| commands.has(Commands::CANCEL)),
            _ => false,
        }
    }

    /// What has happened to each object of each cell.
    pub fn effects(&self) -> impl Iterator<Item = (Pos, Object, Effect)> {
        self.changes
            .iter()
            .flat_map(|change| change.effects().into_iter().map(|(object, effect)| (change.pos, object, effect)))
    }

    pub fn change_at(&self, pos: Pos) -> Option<&Change> {
        Some(&self.changes[self.changes.binary_search_by_key(&pos, |change| change.pos).ok()?])
    }

    pub fn apply(&self, board: &mut Pieces) {
        self.changes.iter().for_each(|change| board[change.pos].clone_from(&change.after));
    }
}

impl Change {
    /// What has happened to each object. One that has moved counts as removed or placed.
    pub fn effects(&self) -> Vec<(Object, Effect)> {
        let find = |pieces: &[Piece], object| pieces.iter().copied().find(|piece| piece.object == object);
        let removed = self.before.iter().filter(|piece| find(&self.after, piece.object).is_none());
        let mut effects: Vec<_> = removed.map(|piece| (piece.object, Effect::Removed)).collect();
        for &Piece { object, motion } in &self.after {
            let old = find(&self.before, object);
            if old.is_none() {
                effects.push((object, Effect::Placed));
            }
            if motion != old.and_then(|old| old.motion) {
                effects.push((object, Effect::Steered(motion)));
            }
        }
        effects
    }
}

impl Effect {
    pub fn is_steering(self) -> bool {
        matches!(self, Self::Steered(_))
    }
}

impl Movement {
    pub fn to(&self) -> Pos {
        self.from.step(self.direction)
    }
}
