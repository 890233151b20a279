//! Rules that have been read, ready to run.

use crate::base::{Dir, Object};

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// How many matches to draw from all its rules, or `None` to rewrite every match.
    pub draws: Option<usize>,
    /// The rules, with a copy of each for every distinct direction.
    pub rules: Vec<Rewrite>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub forward: Dir,
    pub probability: f64,
    pub brackets: Vec<Vec<Step>>,
    /// How many properties the rule moves to another cell, and so must remember the matched object of.
    pub bindings: usize,
}

/// What one cell must hold, and what then happens to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// Whether an ellipsis comes before this cell, so that any number of cells may be skipped.
    pub follows_ellipsis: bool,
    pub wanted: Vec<Wanted>,
    pub unwanted: Vec<Object>,
    pub removed: Vec<Object>,
    pub placed: Vec<Placement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    /// The objects of which the cell must hold one.
    pub members: Vec<Object>,
    /// The binding that remembers which object matched, if the rule places it elsewhere.
    pub binding: Option<usize>,
    pub is_kept: bool,
}

/// An object that a step puts into its cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// The object that this binding matched.
    Bound(usize),
    /// One of these objects, chosen at random.
    OneOf(Vec<Object>),
}

impl Step {
    pub fn writes(&self) -> bool {
        !self.removed.is_empty() || !self.placed.is_empty() || self.wanted.iter().any(|wanted| !wanted.is_kept)
    }
}
