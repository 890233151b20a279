//! Rules that have been read, ready to run.

use crate::base::{Dir, Object};

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// How many matches to draw from all its rules. Absent to take every match.
    pub draws: Option<usize>,
    /// With a copy of each for every distinct direction.
    pub rules: Vec<Rewrite>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub forward: Dir,
    pub probability: f64,
    pub brackets: Vec<Vec<Step>>,
    /// How many properties its steps remember.
    pub bindings: usize,
}

/// What one cell must hold, and what then happens to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// Any number of cells may come before it.
    pub follows_gap: bool,
    pub wanted: Vec<Wanted>,
    pub unwanted: Vec<Object>,
    pub removed: Vec<Object>,
    pub placed: Vec<Spanned>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    /// One of these.
    pub members: Vec<Object>,
    /// Where to remember which one it was.
    pub binding: Option<usize>,
    pub is_kept: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Spanned {
    Bound(usize),
    /// One of these, at random.
    OneOf(Vec<Object>),
}

impl Step {
    pub fn writes(&self) -> bool {
        !self.removed.is_empty() || !self.placed.is_empty() || self.wanted.iter().any(|wanted| !wanted.is_kept)
    }
}
