//! The lints of an ice level. Each file holds a few related lints, with their pages, messages, fixes and tests.

mod campaign;
mod counts;
mod difficulty;
mod mechanics;
mod par;
mod routes;
mod size;
mod solution;
mod solvability;
mod spelling;

use super::engine::solver::Review;
use super::syntax::file::IceFile;
use super::syntax::level::IceLevel;
use crate::analysis::{INTENT_BROKEN, INTENT_UNCHECKED};
use crate::base::{Finding, Lint};
use crate::model::{Context, DUPLICATE_ID, Outcome};
use crate::transform::{PLAYER_OVERWRITTEN, TRANSFORM_LIMIT, TRANSFORM_NAME, TRANSFORM_SYNTAX};
use crate::yaml::{GRID_SHAPE, SCHEMA, UNKNOWN_TILE, YAML_SYNTAX};

pub static ALL: &[&Lint] = &[
    &YAML_SYNTAX,
    &SCHEMA,
    &GRID_SHAPE,
    &UNKNOWN_TILE,
    &DUPLICATE_ID,
    &TRANSFORM_SYNTAX,
    &TRANSFORM_NAME,
    &TRANSFORM_LIMIT,
    &size::GRID_SIZE,
    &counts::START_COUNT,
    &counts::GOAL_COUNT,
    &counts::WARP_UNPAIRED,
    &counts::GATE_COUNT,
    &counts::BARRIER_WITHOUT_PLATE,
    &solvability::START_BLOCKED,
    &solvability::UNSOLVABLE,
    &par::PAR_MISMATCH,
    &solution::SOLUTION_INVALID,
    &INTENT_BROKEN,
    &INTENT_UNCHECKED,
    &solvability::SOLVER_LIMIT,
    &spelling::FRAGILE_GRID,
    &spelling::SPACED_GRID,
    &par::PAR_MISSING,
    &solution::SOLUTION_NOT_SHORTEST,
    &difficulty::DIFFICULTY_MISMATCH,
    &routes::QUADRANT_COVERAGE,
    &routes::DECEPTIVE_PATHS,
    &routes::DIRECTION_BALANCE,
    &routes::FEW_DIRECTIONS,
    &routes::NO_CHOICES,
    &routes::GOAL_IN_LINE,
    &mechanics::MECHANIC_UNUSED,
    &mechanics::HAZARD_DECORATIVE,
    &size::GRID_TOO_SMALL,
    &size::GRID_TOO_LARGE,
    &PLAYER_OVERWRITTEN,
    &mechanics::FEW_MECHANICS,
    &routes::GOAL_ONE_APPROACH,
    &campaign::DIFFICULTY_ORDER,
    &campaign::GOAL_VARIETY,
    &spelling::DOT_IS_DIRT,
];

/// The lints whose findings a change of some tiles can clear.
pub static MENDABLE: &[&Lint] = &[
    &solvability::START_BLOCKED,
    &solvability::UNSOLVABLE,
    &par::PAR_MISMATCH,
    &INTENT_BROKEN,
    &difficulty::DIFFICULTY_MISMATCH,
    &routes::QUADRANT_COVERAGE,
    &routes::DECEPTIVE_PATHS,
    &routes::DIRECTION_BALANCE,
    &routes::FEW_DIRECTIONS,
    &routes::NO_CHOICES,
    &routes::GOAL_IN_LINE,
    &routes::GOAL_ONE_APPROACH,
    &mechanics::MECHANIC_UNUSED,
    &mechanics::HAZARD_DECORATIVE,
    &size::GRID_TOO_LARGE,
];

/// Runs the lints that need no solver.
pub fn check(file: &IceFile, context: &Context) -> Vec<Finding> {
    let mut findings = counts::check(file);
    findings.extend(size::check(file, (file.rows.width, file.rows.rows.len())));
    findings.extend(spelling::check(file));
    findings.extend(campaign::check(file, context));
    findings.extend(solution::check(file, context.outcome(0).and_then(Outcome::solution)));
    findings
}

/// Runs the lints that need the solver's outcome.
pub fn check_outcome(file: &IceFile, outcome: &Outcome) -> Vec<Finding> {
    let Some(level) = file.level() else { return Vec::new() };
    let mut findings = Vec::from_iter(solvability::check_outcome(file, level, outcome));
    findings.extend(par::check_outcome(file, &outcome.verdict));
    findings.extend(outcome.solution().and_then(|solution| solution::check_outcome(file, solution)));
    findings.extend(check_design(file, level, outcome));
    findings
}

/// Runs the lints that judge a solved variant of a file's level, which may be smaller than that.
pub fn check_variant(file: &IceFile, variant: &IceLevel, outcome: &Outcome) -> Vec<Finding> {
    [size::check(file, variant.grid.size()), check_design(file, variant, outcome)].concat()
}

fn check_design(file: &IceFile, level: &IceLevel, outcome: &Outcome) -> Vec<Finding> {
    let Some((solution, review)) = outcome.solution().zip(outcome.review::<Review>()) else { return Vec::new() };
    let mut findings = Vec::from_iter(difficulty::check_outcome(file, solution.length()));
    findings.extend(size::check_outcome(file, level.grid.size(), solution.length()));
    findings.extend(routes::check_outcome(file, level, solution, review));
    findings.extend(mechanics::check_outcome(file, level, review));
    findings
}
