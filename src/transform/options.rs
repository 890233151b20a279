//! What the user asks of one run.

use serde::Deserialize;

use super::{Preset, Script};
use crate::base::{Finding, Grid};
use crate::model::{Claim, Symmetry};
use crate::search::Limits;

/// How variants are made.
pub enum Method {
    Rules(Script),
    Preset(Preset),
}

pub struct GenerateOptions<'a> {
    pub method: Method,
    /// Absent for the method's own order.
    pub rank: Option<Rank>,
    /// The bounds on the length of the shortest solution. Either takes the place of a declared difficulty.
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub is_unique: bool,
    /// What every result must need and avoid.
    pub claims: Vec<Claim>,
    /// The finding that [`Preset::Mend`] is to clear.
    pub finding: Option<Finding>,
    pub par: Option<usize>,
    /// Applies the user's settings and comments to a finding, and returns it unless they silence it.
    pub report: &'a (dyn Fn(Finding) -> Option<Finding> + Sync),
    /// For each cell, whether it may change.
    pub editable: Grid<bool>,
    pub may_crop: bool,
    pub symmetry: Option<Symmetry>,
    /// Whether later variants are made from the best so far, even if the method does not do that by itself.
    pub evolves: bool,
    pub seed: u64,
    pub candidates: usize,
    /// How many results are wanted. It has no effect on the search, so a longer list begins with a shorter one.
    pub top: usize,
    /// The limits on the search of each variant, and the deadline of the whole run.
    pub limits: Limits,
}

impl GenerateOptions<'_> {
    pub const CANDIDATES: usize = 20_000;
}

/// An order of results that the user can ask for.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Effort,
    Length,
    /// The fewest design warnings.
    Quality,
    /// The fewest changed cells.
    Changes,
    /// How hard people are likely to find it.
    Challenge,
}
