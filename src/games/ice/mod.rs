//! Sliding puzzles with the rules of the game Ice Puzzle, in a YAML format of our own.

mod engine;
#[cfg(test)]
mod fixture;
mod ide;
mod lints;
mod syntax;

use std::sync::Arc;

use self::ide::document::IceDocument;
use self::ide::{formats, handbook, new_level};
use self::syntax::{OWN_EXTENSIONS, schema};
use crate::base::{Lint, Refusal};
use crate::model::{
    Budgets, Context, Document, Exporter, Game, GameFormat, Handbook, Importer, Input, NewLevel, NewLevelOptions,
};
use crate::yaml::schema::Schema;

pub struct Ice;

impl Game for Ice {
    fn name(&self) -> &'static str {
        "ice"
    }

    fn lints(&self) -> &'static [&'static Lint] {
        lints::ALL
    }

    fn budgets(&self) -> Option<Budgets> {
        Some(Budgets { quick: 20_000, short: 20_000, normal: 5_000_000, deep: 50_000_000, work_per_state: None })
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
        Arc::new(IceDocument::load(input))
    }

    fn schema(&self) -> Option<&'static Schema> {
        Some(&schema::SCHEMA)
    }

    fn new_level(&self, options: &NewLevelOptions, _: &Context) -> Result<NewLevel, Refusal> {
        new_level::new_level(options)
    }

    fn importers(&self) -> &'static [Importer] {
        formats::IMPORTERS
    }

    fn exporter(&self, format: GameFormat) -> Option<Exporter> {
        formats::exporter(format)
    }

    fn has_tileset(&self) -> bool {
        true
    }

    fn handbook(&self) -> Option<Handbook> {
        Some(handbook::handbook())
    }
}
