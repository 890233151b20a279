//! Sliding puzzles with the rules of the game Ice Puzzle, in a YAML format of our own.

mod art;
mod difficulty;
mod editing;
mod engine;
mod file;
#[cfg(test)]
mod fixture;
mod format;
mod hover;
mod import;
mod level;
mod lints;
mod moves;
mod mutator;
mod new_level;
mod play;
mod profile;
mod reshape;
mod scene;
mod schema;
mod solver;
mod tile;

use std::sync::Arc;

use super::{Budgets, Context, Document, Game, Import, Input, NewLevel, NewLevelOptions};
use crate::base::Lint;
use crate::yaml::schema::Schema;

const OWN_EXTENSIONS: &[&str] = &["ice.yaml", "ice.yml"];

pub struct Ice;

impl Game for Ice {
    fn name(&self) -> &'static str {
        "ice"
    }

    fn lints(&self) -> &'static [&'static Lint] {
        lints::ALL
    }

    fn budgets(&self) -> Option<Budgets> {
        Some(Budgets { quick: 20_000, normal: 5_000_000, deep: 50_000_000 })
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ice.yaml", "ice.yml", "yaml", "yml"]
    }

    fn claims(&self, input: &Input) -> bool {
        let declared = || input.tree().entry("game")?.value.text();
        input.has_extension(OWN_EXTENSIONS)
            || (input.may_be(self.extensions()) && declared().is_some_and(|game| game.eq_ignore_ascii_case("ice")))
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(file::IceFile::load(input))
    }

    fn schema(&self) -> Option<&'static Schema> {
        Some(&schema::SCHEMA)
    }

    fn new_level(&self, options: &NewLevelOptions, _: &Context) -> Result<NewLevel, String> {
        new_level::new_level(options)
    }

    fn import(&self, text: &str) -> Option<Result<Import, String>> {
        Some(import::import(text))
    }
}
