//! Campaigns of the cooking game Undercooked: a YAML file for each level, and a recipe book.
//!
//! The game loads these files too, so we accept what it accepts, and report what it would refuse.

mod engine;
#[cfg(test)]
mod fixture;
mod ide;
mod lints;
mod syntax;

use std::sync::Arc;

use self::ide::{handbook, new_level};
use self::syntax::{book, file, schema};
use crate::base::{Lint, Refusal};
use crate::model::{Books, Budgets, Context, Document, Game, Handbook, Input, NewLevel, NewLevelOptions, Resemblance};
use crate::yaml::schema::Schema;

const EXTENSIONS: &[&str] = &["yaml", "yml"];
/// The keys of a level that other tools' files seldom have.
const TELLING_KEYS: [&str; 8] = ["id", "blurb", "order", "tiles", "spawns", "orders", "time_limit", "target_score"];

pub struct Kitchen;

impl Game for Kitchen {
    fn name(&self) -> &'static str {
        "kitchen"
    }

    fn lints(&self) -> &'static [&'static Lint] {
        lints::ALL
    }

    fn budgets(&self) -> Option<Budgets> {
        None
    }

    fn extensions(&self) -> &'static [&'static str] {
        EXTENSIONS
    }

    fn claims(&self, input: &Input) -> bool {
        let has = |key| input.tree().entry(key).is_some();
        input.may_be(EXTENSIONS) && has("grid") && ["spawns", "orders", "target_score"].into_iter().any(has)
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(file::KitchenFile::load(input))
    }

    fn schema(&self) -> Option<&'static Schema> {
        Some(&schema::LEVEL_SCHEMA)
    }

    fn books(&self) -> Option<&dyn Books> {
        Some(&RecipeBooks)
    }

    fn has_tileset(&self) -> bool {
        true
    }

    fn handbook(&self) -> Option<Handbook> {
        Some(handbook::handbook())
    }

    fn new_level(&self, options: &NewLevelOptions, context: &Context) -> Result<NewLevel, Refusal> {
        new_level::new_level(options, context)
    }
}

struct RecipeBooks;

impl Books for RecipeBooks {
    fn names(&self) -> &'static [&'static str] {
        &["recipes.yaml", "recipes.yml"]
    }

    fn schema(&self) -> &'static Schema {
        &schema::BOOK_SCHEMA
    }

    fn claims(&self, input: &Input) -> bool {
        let recipes = input.tree().entry("recipes").map_or(&[][..], |recipes| recipes.value.entries());
        recipes.iter().any(|recipe| recipe.value.get("steps").or(recipe.value.get("base_score")).is_some())
    }

    fn resemblance(&self, input: &Input) -> Option<Resemblance> {
        let tree = input.has_extension(EXTENSIONS).then(|| input.tree())?;
        let has = |key| tree.entry(key).is_some();
        Some(if has("grid") {
            Resemblance::Full
        } else if TELLING_KEYS.into_iter().any(has) || !tree.errors.is_empty() || input.source.text().trim().is_empty()
        {
            Resemblance::Partial
        } else {
            Resemblance::Extension
        })
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(book::Book::load(input))
    }
}
