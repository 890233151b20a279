//! The names in a file, and its outline.

use super::{CampaignPosition, Document, Level};
use crate::base::{Spanned, TextRange};
use crate::yaml::{Entry, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub kind: SymbolKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A name that is defined in a book, and known to all the book's levels.
    Shared,
    /// A character of a legend.
    Character,
    /// The name of some rules, known only in its file.
    Mechanic,
    /// Any other name, known only in its file.
    Local,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub symbol: Symbol,
    pub range: TextRange,
    pub is_definition: bool,
}

impl Reference {
    pub fn new(kind: SymbolKind, name: impl ToString, range: TextRange) -> Self {
        Self { symbol: Symbol { kind, name: name.to_string() }, range, is_definition: false }
    }

    pub fn of(kind: SymbolKind, name: &Spanned<String>) -> Self {
        Self::new(kind, &name.value, name.range)
    }

    /// The references under a cursor, or else those that end just before it.
    pub fn at(document: &dyn Document, offset: usize) -> Vec<Self> {
        let near = document.references().into_iter().filter(|reference| reference.range.touches(offset));
        let (under, before): (Vec<_>, _) = near.partition(|reference| reference.range.contains(offset));
        if under.is_empty() { before } else { under }
    }

    /// The ranges of every reference in a file to the symbols at `offset`.
    pub fn highlights(document: &dyn Document, offset: usize, is_wanted: impl Fn(&Symbol) -> bool) -> Vec<TextRange> {
        let here: Vec<_> =
            Self::at(document, offset).into_iter().map(|reference| reference.symbol).filter(is_wanted).collect();
        document
            .references()
            .into_iter()
            .filter(|reference| here.contains(&reference.symbol))
            .map(|reference| reference.range)
            .collect()
    }

    /// Marks the reference as the symbol's definition.
    pub fn defining(self) -> Self {
        Self { is_definition: true, ..self }
    }
}

/// An entry of an outline.
#[derive(Clone, Debug)]
pub struct OutlineItem {
    pub name: String,
    pub detail: String,
    pub kind: OutlineKind,
    pub range: TextRange,
    /// Where the cursor goes.
    pub selection: TextRange,
    pub children: Vec<OutlineItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    Level,
    /// Something with a name, such as a recipe.
    Definition,
    /// A part of a file that defines nothing, such as a key or a section.
    Part,
}

impl OutlineItem {
    /// The outline of a level that takes up a whole YAML file.
    pub fn of_level(tree: &Tree, level: &dyn Level, position: &CampaignPosition) -> Self {
        Self {
            name: level.id().to_owned(),
            detail: tree.entry("name").and_then(|name| name.value.text()).unwrap_or_default().to_owned(),
            kind: OutlineKind::Level,
            range: level.range(),
            selection: position.id_range,
            children: tree.entries().iter().filter(|entry| !entry.is_merged).map(Self::of_entry).collect(),
        }
    }

    /// Each item, followed by all that are below it.
    pub fn flatten(items: &[Self]) -> Vec<&Self> {
        items.iter().flat_map(|item| std::iter::once(item).chain(Self::flatten(&item.children))).collect()
    }

    pub fn of_entry(entry: &Entry) -> Self {
        Self {
            name: entry.name().to_owned(),
            detail: entry.value.text().filter(|text| !text.contains('\n')).unwrap_or_default().to_owned(),
            kind: OutlineKind::Part,
            range: entry.range(),
            selection: entry.key.range,
            children: Vec::new(),
        }
    }
}
