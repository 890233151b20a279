//! Writes par for every level of a file whose shortest solution is proven.

use std::collections::BTreeMap;

use super::LevelRef;
use crate::base::TextEdit;
use crate::model::{SolutionFields, Verdict};
use crate::workspace::Analysis;

/// The edits that set par throughout a file, and what becomes of each level.
#[derive(Default)]
pub struct PinnedPar {
    pub edits: Vec<TextEdit>,
    /// How many levels the edits change.
    pub changed: usize,
    /// How many have the right par already.
    pub unchanged: usize,
    /// How many are left alone, for each reason.
    pub skipped: BTreeMap<NoPar, usize>,
}

/// Why a level's par cannot be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoPar {
    HasErrors,
    Unsolvable,
    NoVerdict,
    NotProvenShortest,
    RealTime,
    NeedsNoMove,
    /// The edit did not give the level that par when it was tried on a copy.
    Unwritable,
}

impl NoPar {
    /// The reason, as it reads after a number of levels.
    pub fn words(self) -> &'static str {
        match self {
            Self::HasErrors => "with errors",
            Self::Unsolvable => "unsolvable",
            Self::NoVerdict => "with no verdict",
            Self::NotProvenShortest => "solved but not proven shortest",
            Self::RealTime => "played in real time",
            Self::NeedsNoMove => "won before the first move",
            Self::Unwritable => "with no place to write it",
        }
    }
}

/// Works from the results that are known so far, and starts no search. A game without a solver has no par.
pub fn pin_par(analysis: &Analysis) -> PinnedPar {
    let mut pinned = PinnedPar::default();
    if !analysis.has_solver() {
        return pinned;
    }
    let mut changes = Vec::new();
    for index in 0..analysis.document.level_count() {
        match change(LevelRef { analysis, index }) {
            Ok(Some(change)) => changes.push(change),
            Ok(None) => pinned.unchanged += 1,
            Err(reason) => *pinned.skipped.entry(reason).or_default() += 1,
        }
    }
    if changes.is_empty() {
        return pinned;
    }
    // The edits are tried together, since a game can have thousands of levels.
    let edits: Vec<_> = changes.iter().flat_map(|change| change.edits.iter().cloned()).collect();
    let after = analysis.document_after(&edits).filter(|after| after.level_count() == analysis.document.level_count());
    for ParChange { level, par, edits } in changes {
        let new = after.as_ref().map(|after| after.level(level.index));
        if new.is_some_and(|new| new.par() == Some(par) && new.key() == level.key()) {
            pinned.edits.extend(edits);
            pinned.changed += 1;
        } else {
            *pinned.skipped.entry(NoPar::Unwritable).or_default() += 1;
        }
    }
    pinned
}

struct ParChange<'a> {
    level: LevelRef<'a>,
    par: usize,
    edits: Vec<TextEdit>,
}

/// The change that a level needs, or `None` if its par is right.
fn change(level: LevelRef<'_>) -> Result<Option<ParChange<'_>>, NoPar> {
    if level.outcome().is_some_and(|outcome| level.is_won_at_start(outcome)) {
        return Err(NoPar::NeedsNoMove);
    }
    let solution = match level.outcome().map(|outcome| &outcome.verdict) {
        None if level.key().is_none() => return Err(NoPar::HasErrors),
        None | Some(Verdict::Unknown { .. }) => return Err(NoPar::NoVerdict),
        Some(Verdict::Unsolvable) => return Err(NoPar::Unsolvable),
        Some(Verdict::Solved(solution)) => solution,
    };
    match solution.length() {
        _ if solution.is_timed => Err(NoPar::RealTime),
        _ if !solution.is_shortest => Err(NoPar::NotProvenShortest),
        par if level.par() == Some(par) => Ok(None),
        par => Ok(Some(ParChange { level, par, edits: level.solution_edits(SolutionFields::Par, solution) })),
    }
}
