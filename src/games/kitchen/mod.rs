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
use crate::yaml::Entry;
use crate::yaml::schema::Schema;

const EXTENSIONS: &[&str] = &["yaml", "yml"];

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
        // Many other tools' files have a `name` too.
        let is_level_key =
            |entry: &Entry| entry.name() != "name" && schema::LEVEL_SCHEMA.root.field(entry.name()).is_some();
        let is_just_begun = tree.root.as_ref().is_none_or(|root| root.meaning().is_some());
        Some(if tree.entry("grid").is_some() {
            Resemblance::Full
        } else if is_just_begun || !tree.errors.is_empty() || tree.entries().iter().any(is_level_key) {
            Resemblance::Partial
        } else {
            Resemblance::Extension
        })
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(book::Book::load(input))
    }
}
