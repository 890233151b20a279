//! A recipe book as the rest of the program sees it.

use std::any::Any;
use std::sync::Arc;

use super::{editing, hover, navigation};
use crate::base::words::quoted;
use crate::base::{Completion, Finding, Markup, Refusal, Source, TextEdit, TextRange};
use crate::games::kitchen::lints;
use crate::games::kitchen::syntax::book::{Book, RecipeEntry};
use crate::games::kitchen::syntax::schema::BOOK_SCHEMA;
use crate::model::{Context, Document, LanguageFeatures, OutlineItem, OutlineKind, Reference, Symbol, SymbolKind};
use crate::yaml::{self, edit};

impl Document for Book {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn syntax(&self) -> &dyn Any {
        self
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        let unknown_items = lints::unknown_items(self, self.ingredient_kinds());
        [
            self.syntax_findings.clone(),
            unknown_items,
            lints::octal_numbers(&self.tree),
            lints::hidden_levels(self, context),
        ]
        .concat()
    }

    fn comments(&self) -> &[TextRange] {
        &self.tree.comments
    }

    fn add_comment(&self, _: usize, text: &str) -> Option<TextEdit> {
        Some(edit::add_heading(&self.source, text))
    }
}

impl LanguageFeatures for Book {
    fn hover(&self, offset: usize, _: &Context) -> Option<(TextRange, Markup)> {
        let mut names = self.entries.iter().flat_map(|entry| [Some(&entry.key), entry.id.as_ref()]).flatten();
        let recipe = names.find(|name| name.range.contains(offset)).and_then(|name| hover::recipe(self, name));
        recipe.or_else(|| BOOK_SCHEMA.describe_at(&self.tree, offset))
    }

    fn complete(&self, offset: usize, _: &Context) -> Vec<Completion> {
        editing::complete_in_book(self, offset)
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        Reference::highlights(self, offset, |_| true)
    }

    fn outline(&self) -> Vec<OutlineItem> {
        let recipe = |entry: &yaml::Entry| {
            let detail = entry.value.get("name").and_then(yaml::Node::text).unwrap_or_default().to_owned();
            OutlineItem { kind: OutlineKind::Definition, detail, ..OutlineItem::of_entry(entry) }
        };
        let part = |entry: &yaml::Entry| {
            let recipes = entry.value.entries().iter().filter(|recipe| entry.range().contains(recipe.key.range.start));
            OutlineItem { children: recipes.map(recipe).collect(), ..OutlineItem::of_entry(entry) }
        };
        self.tree.entries().iter().map(part).collect()
    }

    fn references(&self) -> Vec<Reference> {
        let references = |entry: &RecipeEntry| {
            let id = entry
                .id
                .as_ref()
                .filter(|id| id.value == entry.key.value)
                .map(|id| Reference::of(SymbolKind::Shared, id));
            std::iter::once(Reference::of(SymbolKind::Shared, &entry.key).defining()).chain(id)
        };
        self.entries.iter().flat_map(references).collect()
    }

    fn rename(&self, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
        if name != symbol.name && self.entry(name).is_some() {
            return Err(format!("there is a recipe {} already", quoted(name)).into());
        }
        navigation::rename_references(self, symbol, name)
    }
}
