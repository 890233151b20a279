//! Why a variant is not a result.

use super::goals::Goals;
use super::parts::Parts;
use crate::base::Object;
use crate::base::words::{count, plural, printable, quoted};
use crate::model::{ClaimKind, LevelGrid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    /// Making it symmetric would change a cell that must stay.
    Asymmetric,
    Malformed,
    Unsolvable,
    /// It is unsolvable, and has too few objects for the win condition with this index.
    Unbalanced(usize),
    Unknown,
    Unproven,
    TooShort,
    TooLong,
    NotUnique,
    /// It breaks the claim with this index.
    BreaksClaim(usize),
    UncheckedClaim(usize),
    SameSolution,
    NotHarder,
    StillHasFinding,
    /// It has a new finding of the lint with this id.
    NewFinding(&'static str),
    /// There are enough better results.
    Outranked,
}

impl Failure {
    /// Words that follow "the variant".
    pub fn reason(self, goals: &Goals, parts: &Parts, original: &LevelGrid) -> String {
        let bound = |length: usize| {
            let is_declared =
                goals.declared_lengths.as_ref().is_some_and(|band| [*band.start(), *band.end()].contains(&length));
            let source = if is_declared { "its difficulty allows" } else { "asked for" };
            format!("the {} {source}", count(length, "move"))
        };
        match self {
            Self::Asymmetric => "cannot be symmetric without a change to a cell that must stay".to_owned(),
            Self::Malformed => "is no playable level, or is won before the first move".to_owned(),
            Self::Unsolvable => "cannot be won".to_owned(),
            Self::Unbalanced(index) => {
                let pair = &parts.roles.pairs[index];
                let noun = |objects: &[Object]| {
                    let shown = objects.iter().find(|&&object| tally(original, &[object]) > 0).unwrap_or(&objects[0]);
                    plural(&printable(&parts.roles.objects[*shown].noun))
                };
                format!("has more {} than {}", noun(&pair.subject), noun(&pair.on))
            }
            Self::Unknown => "outlasts the solver's budget".to_owned(),
            Self::Unproven => "has a solution that is not proven shortest".to_owned(),
            Self::TooShort => format!("takes fewer than {}", bound(*goals.lengths.start())),
            Self::TooLong => format!("takes more than {}", bound(*goals.lengths.end())),
            Self::NotUnique => "has more than one shortest solution".to_owned(),
            Self::BreaksClaim(index) => {
                let claim = &goals.claims[index];
                match claim.kind {
                    ClaimKind::Needs => format!("can be won without {}", claim_name(&claim.name.value)),
                    ClaimKind::Avoids => format!("has a shortest solution that uses {}", claim_name(&claim.name.value)),
                }
            }
            Self::UncheckedClaim(index) => {
                format!("outlasts the budget for checking its use of {}", claim_name(&goals.claims[index].name.value))
            }
            Self::SameSolution => "is still won by the level's own solution".to_owned(),
            Self::NotHarder => "is no harder".to_owned(),
            Self::StillHasFinding => "still has the finding".to_owned(),
            Self::NewFinding(lint) => format!("brings {lint}"),
            Self::Outranked => "is worse than others".to_owned(),
        }
    }

    pub fn is_of_intent(self) -> bool {
        matches!(self, Self::BreaksClaim(_))
    }

    /// Why a variant that is proven to be unsolvable is so, as far as a count of its objects shows.
    pub fn of_unsolvable(grid: &LevelGrid, goals: &Goals, parts: &Parts) -> Self {
        let is_short = |&index: &usize| lacks_objects(grid, parts, index);
        goals.balanced_pairs.iter().copied().find(is_short).map_or(Self::Unsolvable, Self::Unbalanced)
    }
}

/// A claim that no designer stated has no name.
fn claim_name(name: &str) -> String {
    if name.is_empty() { "something that the level needs now".to_owned() } else { quoted(name) }
}

/// Whether a win condition wants each of some objects on another, and there are too few of those.
pub fn lacks_objects(grid: &LevelGrid, parts: &Parts, pair: usize) -> bool {
    let pair = &parts.roles.pairs[pair];
    pair.is_for_all && tally(grid, &pair.subject) > tally(grid, &pair.on)
}

/// How many cells hold one of some objects.
fn tally(grid: &LevelGrid, objects: &[Object]) -> usize {
    (0..grid.cells()).filter(|&cell| grid.at(grid.pos(cell)).any(|object| objects.contains(&object))).count()
}
