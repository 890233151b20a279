//! The lints of a game and of each of its levels.

mod conditions;
#[cfg(test)]
mod fixture;
mod intent;
#[cfg(test)]
mod official_tests;
mod repeats;
mod shape;
mod stated;
mod summary;
mod unused;
mod verdict;

use std::sync::Arc;

use self::repeats::Repeat;
use super::engine::puzzle::ScriptPuzzle;
use super::engine::solver::Review;
use super::syntax::errors::*;
use super::syntax::level::LevelText;
use crate::analysis::{INTENT_BROKEN, INTENT_UNCHECKED};
use crate::base::{Finding, Lint};
use crate::model::{Context, Outcome, Replay};

pub use self::intent::{check_names, check_unfired};
pub use self::shape::{check, check_notes};
pub use self::stated::written_moves;
pub use self::summary::GameSummary;

pub static ALL: &[&Lint] = &[
    &FORK_SYNTAX,
    &SECTION,
    &PRELUDE,
    &COLOUR,
    &SPRITE,
    &DUPLICATE_NAME,
    &UNKNOWN_NAME,
    &MISSING_OBJECT,
    &LEGEND_SYNTAX,
    &AGGREGATE_MISUSE,
    &SOUND_SYNTAX,
    &LAYER_SYNTAX,
    &UNLAYERED_OBJECT,
    &BACKGROUND,
    &LAYER_CLASH,
    &RULE_SYNTAX,
    &RULE_SHAPE,
    &ELLIPSIS,
    &LATE_MOVEMENT,
    &AMBIGUOUS_PROPERTY,
    &AMBIGUOUS_MOVEMENT,
    &LOOP_MARKER,
    &GAME_LIMIT,
    &WIN_SYNTAX,
    &UNKNOWN_TILE,
    &GRID_SHAPE,
    &NO_LEVELS,
    &stated::PAR_MISMATCH,
    &stated::SOLUTION_INVALID,
    &INTENT_BROKEN,
    &intent::INTENT_NAME,
    &INTENT_UNCHECKED,
    &intent::RULE_NEVER_FIRES,
    &verdict::UNSOLVABLE,
    &conditions::IMPOSSIBLE_WIN,
    &verdict::NO_PLAYER,
    &verdict::ALREADY_WON,
    &verdict::ENDLESS_LOOP,
    &stated::SOLUTION_NOT_SHORTEST,
    &shape::RAGGED_ROW,
    &OFFICIAL_FAILURE,
    &DOUBTFUL_RULE,
    &STRAY_TEXT,
    &IGNORED_OPTION,
    &KEYWORD_NAME,
    &SPRITE_SIZE,
    &REDUNDANT,
    &SEVERAL_LAYERS,
    &RULE_IGNORED,
    &UNDEFINED_SOUND,
    &LONG_MESSAGE,
    &unused::UNUSED_OBJECT,
    &repeats::REPEATED_LEVEL,
];

/// The lints whose findings a change of some cells can clear.
pub static MENDABLE: &[&Lint] = &[&verdict::UNSOLVABLE, &INTENT_BROKEN];

/// What the lints that look at a whole game have found, without a search.
pub struct GameLints {
    pub summary: Arc<GameSummary>,
    findings: Vec<Finding>,
    repeats: Vec<Repeat>,
}

impl GameLints {
    pub fn new(summary: GameSummary) -> Self {
        let mut findings = conditions::check(&summary);
        findings.extend(unused::check(&summary));
        Self { findings, repeats: repeats::find(&summary), summary: Arc::new(summary) }
    }

    pub fn findings(&self, context: &Context) -> impl Iterator<Item = Finding> {
        self.findings.iter().cloned().chain(repeats::check(&self.summary, &self.repeats, context))
    }
}

/// Runs the lints that need nothing but the outcome, which may be that of a variant of the level.
pub fn check_verdict(level: LevelText<'_>, outcome: &Outcome) -> Vec<Finding> {
    outcome.review().map(|Review { facts, .. }| verdict::check_outcome(level, outcome, facts)).unwrap_or_default()
}

pub fn check_outcome(
    level: LevelText<'_>,
    puzzle: &ScriptPuzzle,
    outcome: &Outcome,
    replay: Option<Replay>,
) -> Vec<Finding> {
    let Some(Review { facts, .. }) = outcome.review() else { return Vec::new() };
    let mut findings = verdict::check_outcome(level, outcome, facts);
    // If the win conditions hold at the start, any move wins, so par and the solution cannot be checked.
    if facts.meets_conditions {
        return findings;
    }
    findings.extend(stated::check_par(level, &outcome.verdict));
    // Where chance can affect a win, the moves alone do not determine what happens.
    if facts.random_rule.is_none() {
        findings.extend(stated::check_solution(level, puzzle, outcome, replay));
    }
    findings
}
