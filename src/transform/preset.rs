//! The presets, and whether each suits a level.

use super::parts::Parts;
use crate::base::{Grid, Refusal};
use crate::model::{Behaviour, Mutator, Verdict};

/// A ready-made kind of change, which suits any game whose rules give it something to work with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Of the variants with the fewest changes, the one with the most effort comes first.
    Repair,
    /// Of fixes of one size, those that only change walls come first, and then those nearest to par.
    Mend,
    /// Tries every start. Where the player is only a cursor, it moves the piece that must reach the target.
    Polish,
    /// Ranks by the gain for each changed cell. Effort that comes only from more open cells does not count.
    Harder,
    /// Unlike [`Self::Tighten`], it leaves the room as large as it is.
    Simplify,
    /// Gives up to three results: the smallest with no new finding, the smallest that also keeps the challenge, and the
    /// smallest of all. A game with `flickscreen` or `zoomscreen` is not cropped.
    Tighten,
    Shuffle,
    /// Places about as many pieces as the level has. An empty room gets what a win asks for.
    Inspire,
    Backward,
}

impl Preset {
    pub const ALL: [Self; 9] = [
        Self::Repair,
        Self::Mend,
        Self::Polish,
        Self::Harder,
        Self::Simplify,
        Self::Tighten,
        Self::Shuffle,
        Self::Inspire,
        Self::Backward,
    ];

    pub fn name(self) -> &'static str {
        ["repair", "mend", "polish", "harder", "simplify", "tighten", "shuffle", "inspire", "backward"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Repair => "make it winnable with the fewest changes",
            Self::Mend => "clear a finding with the fewest changes",
            Self::Polish => "find the hardest place to start",
            Self::Harder => "gain much difficulty from few changes",
            Self::Simplify => "remove the walls and pieces that change nothing",
            Self::Tighten => "wall off spare cells, remove idle pieces and crop",
            Self::Shuffle => "move the pieces about",
            Self::Inspire => "furnish the room afresh",
            Self::Backward => "pull the pieces off their targets",
        }
    }

    /// Whether it improves a level, as opposed to making another from it.
    pub(super) fn improves(self) -> bool {
        matches!(self, Self::Polish | Self::Harder | Self::Simplify | Self::Tighten)
    }

    /// Whether it compares variants with the level's solution.
    pub(super) fn needs_solution(self) -> bool {
        matches!(self, Self::Harder | Self::Simplify | Self::Tighten)
    }

    /// Each preset, with the reason why it does not suit a level, if it does not. `verdict` is absent while that is
    /// being worked out.
    pub fn survey(
        mutator: &dyn Mutator,
        editable: &Grid<bool>,
        verdict: Option<&Verdict>,
    ) -> Vec<(Self, Option<String>)> {
        let parts = Parts::new(mutator, &[], editable);
        let obstacle = |preset: Self| {
            verdict.and_then(|verdict| preset.verdict_obstacle(verdict)).or_else(|| preset.obstacle(mutator, &parts))
        };
        Self::ALL.map(|preset| (preset, obstacle(preset))).into()
    }

    pub fn refusal(self, obstacle: &str) -> Refusal {
        format!("`{}` does not suit this level: {obstacle}", self.name()).into()
    }

    /// What the level lacks for the preset.
    pub(super) fn obstacle(self, mutator: &dyn Mutator, parts: &Parts) -> Option<String> {
        let kinds = Vec::from_iter(parts.pieces(mutator.original()).map(|piece| piece.kind));
        let has = |is_wanted: &dyn Fn(usize) -> bool| kinds.iter().any(|&kind| is_wanted(kind));
        let has_pair = || parts.pulled_pairs().any(|(mover, target)| kinds.contains(&mover) && kinds.contains(&target));
        let reason = match self {
            _ if parts.cells.is_empty() => "every cell that may change is locked, or belongs to the outer wall",
            Self::Polish if !has(&|kind| parts.starting_kinds().contains(&kind)) => {
                "it has no player that may be moved"
            }
            Self::Simplify if !has(&|kind| parts.is_removable(kind) && !parts.kinds[kind].is_goal) => {
                "it has no inner wall, and no piece but those that a win asks for"
            }
            Self::Shuffle if !has(&|kind| parts.kinds[kind].behaviour != Behaviour::Cursor) => {
                "it has no piece to move"
            }
            Self::Backward if !has_pair() => "no win condition wants a piece, such as a crate, moved onto a target",
            _ => return None,
        };
        Some(reason.to_owned())
    }

    /// What keeps the preset from running on a level that has some verdict.
    pub(super) fn verdict_obstacle(self, verdict: &Verdict) -> Option<String> {
        match verdict {
            _ if !self.needs_solution() => None,
            Verdict::Unsolvable => Some("it cannot be won, and `repair` can change that".to_owned()),
            Verdict::Unknown { reason, .. } => Some(format!("it is not known whether it can be won, since {reason}")),
            Verdict::Solved(solution) if solution.length() == 0 => Some("it is won before the first move".to_owned()),
            Verdict::Solved(solution) if !solution.is_shortest && self != Self::Harder => {
                Some("it is solved, but the search ended before it proved the shortest length".to_owned())
            }
            Verdict::Solved(_) => None,
        }
    }
}
