//! The rule debugger: what happened in a move, and why. Lines count from 1.

use serde::Serialize;

use super::Key;
use crate::base::{Board, Dir, Fix, Object, Pos, Refusal};
use crate::search::Limits;

/// Answers questions about a run of one level. Each is about the run's last key, or about the opening turn if it has none.
pub trait Debugger {
    fn trace(&self, run: Run<'_>) -> Result<MoveTrace, Refusal>;

    /// The traces of the opening turn and of every key.
    fn trace_all(&self, run: Run<'_>) -> Result<Vec<MoveTrace>, Refusal>;

    /// Says what the rule with some number did, or why it did nothing.
    fn explain(&self, run: Run<'_>, rule: usize) -> Result<Explanation, Refusal>;

    /// Says what last changed a cell in the whole run, up to a step of the last move's trace or else to its end.
    fn last_change(&self, run: Run<'_>, cell: Pos, step: Option<usize>) -> Result<LastChange, Refusal>;
}

/// The keys that have been pressed since a level started.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub keys: &'a [Key],
    pub seed: &'a str,
    /// Cancelling them ends the work, and makes its result meaningless.
    pub limits: &'a Limits,
}

pub struct MoveTrace {
    /// Absent for the opening turn.
    pub key: Option<Key>,
    pub title: String,
    /// The board before the first step.
    pub start: Board,
    /// Where the player is before the first step.
    pub player: Option<Pos>,
    pub steps: Vec<TraceStep>,
    /// Whether steps were left out. Each rule that fired still has one.
    pub is_cut: bool,
}

pub struct TraceStep {
    pub kind: TraceStepKind,
    /// How many turns of the move came before this step's.
    pub turn: usize,
    pub text: String,
    pub details: Vec<String>,
    /// The cells that differ from the step before.
    pub changes: Vec<ChangedCell>,
}

pub enum TraceStepKind {
    Start,
    Rule {
        line: usize,
        direction: Dir,
        cells: Vec<Pos>,
    },
    Movement(Vec<AttemptedMove>),
    /// The turn starts again, because a rigid group was blocked.
    Retry,
    End,
}

impl TraceStepKind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Rule { .. } => "rule",
            Self::Movement(_) => "movement",
            Self::Retry => "retry",
            Self::End => "end",
        }
    }
}

pub struct AttemptedMove {
    pub from: Pos,
    pub direction: Dir,
    pub is_blocked: bool,
}

pub struct ChangedCell {
    pub pos: Pos,
    pub objects: Vec<Object>,
    /// The names of the movements that are pending there.
    pub movements: Vec<&'static str>,
}

pub struct Explanation {
    pub has_fired: bool,
    pub summary: String,
    /// The most telling comes first.
    pub clues: Vec<Clue>,
    /// Each has been tried on the move, and made the rule fire.
    pub fixes: Vec<Fix>,
}

/// One sentence of an explanation, with what shows it.
#[derive(Default)]
pub struct Clue {
    pub text: String,
    /// The other line that it names.
    pub line: Option<usize>,
    /// The index of the step after which the board shows it.
    pub step: Option<usize>,
    pub cells: Vec<Pos>,
    /// The cell at which the rule fails.
    pub culprit: Option<Pos>,
}

#[derive(Serialize)]
pub struct LastChange {
    pub text: String,
    /// Absent unless a rule made the change.
    pub line: Option<usize>,
}
