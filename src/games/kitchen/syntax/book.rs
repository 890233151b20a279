//! The recipe book.

use std::collections::HashMap;
use std::sync::Arc;

use super::foreign_encoding;
use super::kinds::{Form, StationKind, StepKind};
use super::schema::BOOK_SCHEMA;
use crate::base::words::quoted;
use crate::base::{Finding, Source, Spanned};
use crate::model::Input;
use crate::yaml::{self, Record, SCHEMA, Tree, Value, edit};

pub struct Book {
    pub source: Arc<Source>,
    pub tree: Arc<Tree>,
    pub catalogue: Vec<Spanned<String>>,
    pub entries: Vec<RecipeEntry>,
    by_id: HashMap<String, usize>,
    /// Whether every recipe's key was read, so that an id that is not among them really is unknown.
    pub is_complete: bool,
    pub syntax_findings: Vec<Finding>,
}

/// An entry of `recipes`.
pub struct RecipeEntry {
    pub key: Spanned<String>,
    pub id: Option<Spanned<String>>,
    /// The recipe, or `None` while it has errors.
    pub recipe: Option<Recipe>,
}

pub struct Recipe {
    pub name: String,
    pub base_score: i64,
    pub ingredients: Vec<Ingredient>,
    pub steps: Vec<Step>,
    pub requires_plating: bool,
}

pub struct Ingredient {
    pub kind: Spanned<String>,
    pub form: Form,
    pub count: i64,
}

pub struct Step {
    pub kind: StepKind,
    pub station: Spanned<StationKind>,
    pub seconds: f64,
}

impl Recipe {
    /// The time that the game adds to a recipe's steps for handling the dish.
    pub const HANDLING_SECONDS: f64 = 0.6;

    fn read(record: &Record<'_>) -> Option<Self> {
        let ingredient = |value: &Value<'_>| {
            let record = value.record()?;
            Some(Ingredient {
                kind: record.get("kind")?.name()?,
                form: record.choice("form", Form::ALL)?,
                count: record.integer("count")?,
            })
        };
        let step = |value: &Value<'_>| {
            let record = value.record()?;
            let station =
                Spanned { value: record.choice("station", StationKind::ALL)?, range: record.get("station")?.range() };
            Some(Step { kind: record.choice("kind", StepKind::ALL)?, station, seconds: record.number("seconds")? })
        };
        Some(Self {
            name: record.text("name")?.to_owned(),
            base_score: record.integer("base_score")?,
            ingredients: record.get("ingredients")?.items().iter().map(ingredient).collect::<Option<_>>()?,
            steps: record.get("steps")?.items().iter().map(step).collect::<Option<_>>()?,
            requires_plating: record.boolean("requires_plating")?,
        })
    }

    pub fn minimum_time(&self) -> f64 {
        self.steps.iter().map(|step| step.seconds).sum::<f64>() + Self::HANDLING_SECONDS
    }

    /// The kinds of station that the steps need. Each is listed once, with the range where it is first named.
    pub fn stations(&self) -> Vec<&Spanned<StationKind>> {
        distinct(self.steps.iter().map(|step| &step.station))
    }

    /// The kinds of raw ingredient. Each is listed once, with the range where it is first named.
    pub fn raw_items(&self) -> Vec<&Spanned<String>> {
        distinct(
            self.ingredients
                .iter()
                .filter(|ingredient| ingredient.form == Form::Raw)
                .map(|ingredient| &ingredient.kind),
        )
    }
}

/// Drops every item whose value has already come up.
pub fn distinct<'a, T: Eq + std::hash::Hash>(all: impl IntoIterator<Item = &'a Spanned<T>>) -> Vec<&'a Spanned<T>> {
    let mut seen = std::collections::HashSet::new();
    all.into_iter().filter(|item| seen.insert(&item.value)).collect()
}

impl Book {
    pub fn load(input: &Input) -> Self {
        let source = input.source.clone();
        let tree = input.tree().clone();
        let mut syntax_findings = Vec::from_iter(foreign_encoding(&source));
        let record = yaml::check(&BOOK_SCHEMA, &source, &tree, &mut syntax_findings);
        let mut entries = Vec::new();
        for (key, value) in record.pairs("recipes") {
            let Some(key) = key.name() else { continue };
            let id = value.record().and_then(|recipe| recipe.get("id"));
            if let Some(id) = id.filter(|id| id.text() != Some(&key.value)) {
                let finding = Finding::new(
                    &SCHEMA,
                    id.range(),
                    format!("`id` must equal the recipe's key, {}", quoted(&key.value)),
                );
                syntax_findings.push(
                    finding
                        .fix(format!("Change to {}", quoted(&key.value)), edit::set_text(&source, id.node, &key.value)),
                );
            }
            entries.push(RecipeEntry {
                key,
                id: id.and_then(Value::name),
                recipe: value.record().and_then(Recipe::read),
            });
        }
        if let Some(recipes) = record.get("recipes").filter(|recipes| recipes.pairs().is_empty()) {
            syntax_findings.push(Finding::new(&SCHEMA, recipes.range(), "`recipes` must hold at least one recipe"));
        }
        let catalogue = record.items("ingredients").iter().filter_map(Value::name).collect();
        let by_id = entries.iter().enumerate().map(|(index, entry)| (entry.key.value.clone(), index)).collect();
        let is_complete = !entries.is_empty() && tree.errors.is_empty();
        Self { source, tree, catalogue, entries, by_id, is_complete, syntax_findings }
    }

    pub fn entry(&self, id: &str) -> Option<&RecipeEntry> {
        self.by_id.get(id).map(|&index| &self.entries[index])
    }

    pub fn recipe(&self, id: &str) -> Option<&Recipe> {
        self.entry(id)?.recipe.as_ref()
    }

    pub fn ingredient_kinds(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.entries
            .iter()
            .flat_map(|entry| &entry.recipe)
            .flat_map(|recipe| &recipe.ingredients)
            .map(|ingredient| &ingredient.kind)
    }
}
