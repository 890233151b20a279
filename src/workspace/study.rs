//! The pieces of design analysis that run as jobs, each of which is kept under a key of its own.

use std::hash::Hash;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::analysis::{self, SearchedLevel};
use crate::model::{
    Check, Claim, Design, Document, Layout, Level, Mechanic, Outcome, Puzzle, Reason, Roles, Structure,
};
use crate::search::{Limits, Stop};

/// A part of a level's [`Design`] that is worked out once its verdict is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Roles,
    Structure,
    Layout,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::Roles, Self::Structure, Self::Layout];
}

/// A question for design analysis, with all that it needs.
#[derive(Clone)]
pub enum Study {
    Intent(Arc<dyn Puzzle>, Vec<Claim>),
    Level(Topic, Arc<dyn Puzzle>, Arc<Outcome>, Arc<[Mechanic]>),
    /// Which rules fire in none of a game's levels.
    Unfired(Arc<[SearchedLevel]>),
}

#[derive(Clone)]
pub enum Report {
    Checks(Arc<[Check]>),
    Roles(Arc<Roles>),
    Structure(Arc<Structure>),
    Layout(Arc<Layout>),
    Unfired(Arc<[usize]>),
    /// The level has no such thing, or working it out crashed.
    Nothing,
}

impl Study {
    pub fn run(&self, limits: &Limits) -> Report {
        match self {
            Self::Intent(puzzle, claims) => Report::Checks(analysis::check_claims(&**puzzle, claims, limits).into()),
            Self::Level(Topic::Roles, puzzle, outcome, mechanics) => {
                Report::Roles(analysis::roles(&**puzzle, outcome, mechanics, limits).into())
            }
            Self::Level(Topic::Structure, puzzle, outcome, _) => {
                let structure = analysis::structure(&**puzzle, outcome, limits);
                structure.map_or(Report::Nothing, |structure| Report::Structure(structure.into()))
            }
            Self::Level(Topic::Layout, puzzle, outcome, _) => {
                Report::Layout(analysis::layout(&**puzzle, outcome, limits).into())
            }
            Self::Unfired(levels) => Report::Unfired(analysis::unfired_rules(levels, limits).into()),
        }
    }

    /// What stands for its report if running it panics. A claim must not pass for checked.
    pub fn crash_report(&self) -> Report {
        match self {
            Self::Intent(_, claims) => Report::Checks(vec![Check::Unknown(Reason::Crashed); claims.len()].into()),
            Self::Level(..) | Self::Unfired(_) => Report::Nothing,
        }
    }
}

impl Report {
    /// Whether a larger budget would give the same.
    pub fn is_final(&self) -> bool {
        let is_open = |check: &Check| matches!(check, Check::Unknown(Reason::Stopped(stop)) if *stop != Stop::Runaway);
        matches!(self, Self::Checks(checks) if !checks.iter().any(is_open))
    }

    /// Puts it in its place in a level's design.
    pub fn add_to(self, design: &mut Design) {
        match self {
            Self::Checks(checks) => design.checks = Some(checks),
            Self::Roles(roles) => design.roles = Some(roles),
            Self::Structure(structure) => design.structure = Some(structure),
            Self::Layout(layout) => design.layout = Some(layout),
            Self::Unfired(_) | Self::Nothing => {}
        }
    }
}

pub fn hash_of(value: impl Hash) -> u128 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

/// The key of the check of a level's claims. Absent if it has none, or cannot be played.
pub fn intent_key(level: &dyn Level) -> Option<u128> {
    let claims: Vec<_> = level.claims().iter().map(|claim| (claim.kind, &claim.events)).collect();
    if claims.is_empty() { None } else { Some(hash_of((level.key()?, claims))) }
}

/// The key of the search for a game's unfired rules. Absent if it has no rules, or a level cannot be played.
pub fn unfired_key(document: &dyn Document) -> Option<u128> {
    if document.rule_ranges().is_empty() || document.level_count() == 0 {
        return None;
    }
    Some(hash_of(document.levels().map(Level::key).collect::<Option<Vec<_>>>()?))
}

/// Makes the keys of the topics of one document's levels.
pub struct TopicKeys(u128);

impl TopicKeys {
    pub fn new(document: &dyn Document) -> Self {
        Self(hash_of(Vec::from_iter(document.mechanics().iter().map(|mechanic| &mechanic.events))))
    }

    /// A deeper search may improve on an outcome, and then the level is analysed again. A file can have thousands of
    /// levels, so this is arithmetic on hashes rather than one more hash.
    pub fn of(&self, topic: Topic, level_key: u128, outcome: &Outcome) -> u128 {
        let length = outcome.solution().map_or(0, |solution| solution.length() + 1) as u128;
        let variant = length << 8 | u128::from(outcome.is_settled) << 4 | (topic as u128 + 1);
        level_key ^ variant << 64 ^ if topic == Topic::Roles { self.0 } else { 0 }
    }
}
