//! The lints of a kitchen. Each file holds a few related lints, with their pages, messages, fixes and tests.

mod campaign;
mod hazards;
mod hidden;
mod naming;
mod octal;
mod reach;
mod recipes;
mod tuning;

pub use hidden::hidden_levels;
pub use octal::octal_numbers;
pub use recipes::unknown_items;

use super::syntax::file::KitchenFile;
use crate::base::words::{closest, quoted};
use crate::base::{Finding, Lint, Spanned, TextEdit};
use crate::model::{Context, DUPLICATE_ID};
use crate::yaml::{DUPLICATE_KEY, GRID_SHAPE, SCHEMA, UNKNOWN_TILE, YAML_INCOMPATIBLE, YAML_SYNTAX};

pub static ALL: &[&Lint] = &[
    &YAML_SYNTAX,
    &SCHEMA,
    &GRID_SHAPE,
    &UNKNOWN_TILE,
    &DUPLICATE_ID,
    &naming::UNUSED_LEGEND,
    &reach::SPAWN_COUNT,
    &recipes::ORDER_POOL_UNKNOWN_RECIPE,
    &recipes::RECIPE_BOOK_MISSING,
    &reach::SPAWN_ON_FLOOR,
    &reach::SPAWNS_MUTUALLY_REACHABLE,
    &reach::SERVE_REACHABLE,
    &reach::STATION_REACHABLE,
    &recipes::RECIPE_STATION_MISSING,
    &recipes::RECIPE_INGREDIENT_UNAVAILABLE,
    &tuning::TIME_LIMIT_INVALID,
    &tuning::TARGET_IMPLAUSIBLE,
    &hazards::HAZARD_REF_UNKNOWN,
    &hazards::HAZARD_ON_UNREACHABLE_TILE,
    &tuning::STATION_LIMIT_ZERO,
    &tuning::TRAVEL_TOO_SHORT,
    &campaign::DIFFICULTY_ORDER,
    &recipes::ITEM_UNKNOWN,
    &YAML_INCOMPATIBLE,
    &DUPLICATE_KEY,
    &octal::OCTAL_NUMBER,
    &naming::ID_NOT_STEM,
    &hidden::HIDDEN_LEVEL,
    &reach::FLOOR_CUT_OFF,
];

pub fn check(file: &KitchenFile, context: &Context) -> Vec<Finding> {
    [
        naming::check(file),
        octal_numbers(&file.tree),
        reach::check(file),
        recipes::check(file, context),
        tuning::check(file, context.book()),
        hazards::check(file),
        campaign::check(file, context),
    ]
    .concat()
}

/// A finding about a name that is not among the known ones, with the nearest as its fix.
fn unknown_name<'a>(
    lint: &'static Lint,
    name: &Spanned<String>,
    problem: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Finding {
    let meant = closest(&name.value, known.clone());
    let advice = meant.map(|meant| format!("; did you mean {}?", quoted(meant))).unwrap_or_default();
    let finding = Finding::new(lint, name.range, format!("{} {problem}{advice}", quoted(&name.value)));
    // Even if no known name is close, the name has to become one of them, so the fix offers the nearest.
    let nearest = meant.or_else(|| {
        known.take(64).min_by_key(|other| strsim::levenshtein(other, &crate::base::words::shortened(&name.value)))
    });
    nearest.into_iter().fold(finding, |finding, nearest| {
        finding.fix(format!("Change to {}", quoted(nearest)), [TextEdit::replace(name.range, nearest)])
    })
}
