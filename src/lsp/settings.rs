//! The editor's settings.

use serde_json::Value;

use crate::games::GAMES;
use crate::workspace::{Budget, Overrides};

const SECTION: &str = "levelsmith";

/// Whether some settings have a section of ours.
pub fn are_ours(settings: &Value) -> bool {
    GAMES.iter().map(|game| game.name()).chain([SECTION]).any(|section| settings.get(section).is_some())
}

/// Reads `{"ice": {"budget": {"normal": 1000}}}`, alone or under `levelsmith`. Also names the values that are wrong.
pub fn read(settings: &Value) -> (Overrides, Vec<String>) {
    let settings = settings.get(SECTION).unwrap_or(settings);
    let (mut overrides, mut wrong) = (Overrides::default(), Vec::new());
    for (game, key) in GAMES.iter().flat_map(|&game| Budget::KEYS.map(|key| (game, key))) {
        let Some(value) = settings.pointer(&format!("/{}/budget/{key}", game.name())).filter(|value| !value.is_null())
        else {
            continue;
        };
        // Lua and JavaScript may write a large whole number with a fraction or an exponent.
        match value.as_f64().filter(|&number| number >= Budget::least(key) as f64 && number.fract() == 0.0) {
            Some(number) => overrides.set(game, key, number as usize),
            None => wrong.push(format!(
                "{}.budget.{key} must be a whole number, {} or more",
                game.name(),
                Budget::least(key)
            )),
        }
    }
    (overrides, wrong)
}
