//! What a designer can say a level is for, and what design analysis finds out about it.

use std::fmt;
use std::sync::Arc;

use super::{Event, Reason, Verdict};
use crate::base::words::count;
use crate::base::{Object, Pos, Spanned};

/// A part of a game that has a name: some rules, or a kind of tile.
#[derive(Clone, Debug)]
pub struct Mechanic {
    pub name: String,
    /// It is used when any of these happens.
    pub events: Vec<Event>,
}

/// One name in a level's `needs` or `avoids`.
#[derive(Clone, Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    pub name: Spanned<String>,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClaimKind {
    /// Every win uses it.
    Needs,
    /// No shortest solution uses it.
    Avoids,
}

impl ClaimKind {
    pub const ALL: [Self; 2] = [Self::Needs, Self::Avoids];

    /// The key that it is written under.
    pub fn key(self) -> &'static str {
        match self {
            Self::Needs => "needs",
            Self::Avoids => "avoids",
        }
    }
}

/// Whether a claim is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Holds,
    /// These moves win, and show that it is false.
    Broken(String),
    Unknown(Reason),
}

/// All that analysis has found out about a level so far. Each part is worked out on its own.
#[derive(Clone, Default)]
pub struct Design {
    /// For each of the level's claims.
    pub checks: Option<Arc<[Check]>>,
    pub roles: Option<Arc<Roles>>,
    pub structure: Option<Arc<Structure>>,
    pub layout: Option<Arc<Layout>>,
    /// Whether some part is still to come.
    pub is_pending: bool,
}

/// What a level makes of each rule and mechanic.
pub struct Roles {
    pub rules: Vec<Role>,
    pub mechanics: Vec<Role>,
}

#[derive(Clone, Debug)]
pub struct Role {
    pub usage: Use,
    /// The verdict on the level once it is deleted. A game can have thousands of rules, and most share the level's own.
    pub without: Arc<Verdict>,
    /// Of a mechanic, whether it is proven that no shortest solution uses it.
    pub is_avoided: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Use {
    /// Some play uses it, and so does every win.
    Needed,
    /// Some play uses it, but these moves win without it.
    Optional(Arc<str>),
    /// No play uses it.
    Never,
    Unknown,
}

impl Use {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Needed => "needed",
            Self::Optional(_) => "optional",
            Self::Never => "never",
            Self::Unknown => "unknown",
        }
    }

    pub fn witness(&self) -> Option<&str> {
        if let Self::Optional(moves) = self { Some(moves) } else { None }
    }
}

/// Which pieces and cells a level could do without.
#[derive(Default)]
pub struct Layout {
    pub pieces: Vec<PieceRole>,
    /// The kinds of piece of which every win uses one.
    pub needed_objects: Vec<Object>,
    pub unreachable: Vec<Pos>,
    /// The cells where a wall would keep the shortest length. Each is tried on its own.
    pub spare: Vec<Pos>,
    /// How many questions about pieces and cells the budget left open.
    pub undecided: usize,
}

pub struct PieceRole {
    pub pos: Pos,
    pub object: Object,
    /// Whether it is proven that the level keeps its shortest length without it.
    pub is_idle: bool,
    /// A win that never uses it. Absent too for a piece that no play can use.
    pub untouched_by: Option<String>,
}

/// What a solved level's graph of states shows.
pub struct Structure {
    pub challenge: Challenge,
    /// Absent if none was found.
    pub dead_ends: Option<DeadEnds>,
    /// How many shortest solutions there are, if the graph holds them all.
    pub shortest_count: Option<u64>,
    /// A few of them besides the solver's, as unlike each other as can be.
    pub other_shortest: Vec<String>,
    /// Longer solutions that mostly go another way.
    pub different: Vec<String>,
}

/// The states that can be reached, and from which no win can.
pub struct DeadEnds {
    /// The fewest moves that are known to lead to one.
    pub soonest: String,
    /// The moves to the one that was found to go on for longest.
    pub deepest: String,
    /// For how many more moves a player can get to new states there, none of which is plainly lost.
    pub depth: usize,
    /// The cells where a move that enters one has its effect, each with the number of the earliest such move.
    pub entrances: Vec<(Pos, usize)>,
}

impl fmt::Display for DeadEnds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "A dead end can be entered in {}: {}.", count(self.soonest.len(), "move"), self.soonest)?;
        match self.depth {
            0 => Ok(()),
            depth => write!(f, " After {}, a player can go on for {} unawares.", self.deepest, count(depth, "move")),
        }
    }
}

/// How hard people are likely to find a level.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Challenge {
    /// From 0 to 10.
    pub score: f64,
    pub length: usize,
    /// How many moves of the solution seem to bring the goal no nearer.
    pub stalled: usize,
    /// The bits of luck that a random player needs for each move of the solution that cannot be taken straight back.
    pub risk: f64,
    /// The share of states that are lost, among those that do not plainly look it.
    pub dead_share: f64,
    /// Whether the graph was too large to see whole, or the length is not proven to be the shortest.
    pub is_estimate: bool,
}

impl Challenge {
    /// The score for people. `≈` marks an estimate.
    pub fn shown_score(&self) -> String {
        format!("{}{:.1}", if self.is_estimate { "≈" } else { "" }, self.score)
    }

    /// What the score is made of, in words.
    pub fn parts(&self) -> String {
        let Self { length, stalled, risk, dead_share, .. } = *self;
        let moves = count(length, "move");
        format!(
            "{stalled} of {moves} without progress, {risk:.1} bits of risk a step, {:.0}% hidden dead ends",
            100.0 * dead_share
        )
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let estimate = if self.is_estimate { " (an estimate)" } else { "" };
        write!(f, "Challenge {:.1} of 10{estimate}: {}.", self.score, self.parts())
    }
}
