//! Definitions, references, renames, and the search for symbols.

use super::Error;
use crate::base::{TextEdit, TextRange};
use crate::model::{Document, OutlineItem, OutlineKind, Reference, Symbol, SymbolKind};

/// The names under a cursor, looked up in the files that share names with its own.
///
/// Answers name a file by its index in `files`.
pub struct NameQuery<'a> {
    files: Vec<&'a dyn Document>,
    own: &'a dyn Document,
    here: Vec<Reference>,
}

impl<'a> NameQuery<'a> {
    /// `files` includes `own`, which is the file that the offset is in.
    pub fn new(own: &'a dyn Document, offset: usize, files: Vec<&'a dyn Document>) -> Self {
        Self { files, own, here: Reference::at(own, offset) }
    }

    /// The text that a rename would replace. Absent if the cursor is on no name.
    pub fn range(&self) -> Option<TextRange> {
        Some(self.here.first()?.range)
    }

    pub fn definitions(&self) -> Option<Vec<(usize, TextRange)>> {
        Some(self.places(&self.here.first()?.symbol, |reference| reference.is_definition))
    }

    pub fn references(&self, with_definition: bool) -> Option<Vec<(usize, TextRange)>> {
        let under_cursor = self.range()?;
        let mut places = Vec::new();
        for here in &self.here {
            for place in self.places(&here.symbol, |reference| with_definition || !reference.is_definition) {
                // Two symbols can share only the place under the cursor.
                if place.1 != under_cursor || !places.contains(&place) {
                    places.push(place);
                }
            }
            for (file, ranges) in self.outside_uses(&here.symbol) {
                places.extend(ranges.into_iter().map(|range| (file, range)));
            }
        }
        Some(places)
    }

    /// The edits of each file that changes. Absent if the cursor is on no name.
    pub fn rename(&self, name: &str) -> Result<Option<Vec<FileEdits>>, Error> {
        let Some(Reference { symbol, .. }) = self.here.first() else { return Ok(None) };
        let mut files = Vec::new();
        let users = self.outside_uses(symbol).map(|(file, _)| (file, self.files[file]));
        for (file, document) in self.scope(symbol).chain(users) {
            let mut edits = document.rename(symbol, name)?;
            // A YAML alias has the ranges of its anchor, so an edit can come twice.
            edits.sort_by_key(|edit| edit.range);
            edits.dedup();
            if !edits.is_empty() {
                files.push(FileEdits { file, edits });
            }
        }
        Ok(Some(files))
    }

    /// The files in which a symbol means the same thing.
    fn scope(&self, symbol: &Symbol) -> impl Iterator<Item = (usize, &'a dyn Document)> {
        let own = &self.own.source().path;
        let files = self.files.iter().copied().enumerate();
        files.filter(move |(_, file)| symbol.kind == SymbolKind::Shared || file.source().path == *own)
    }

    fn places(&self, symbol: &Symbol, is_wanted: impl Fn(&Reference) -> bool) -> Vec<(usize, TextRange)> {
        let mut places = Vec::new();
        for (file, document) in self.scope(symbol) {
            let wanted = document
                .references()
                .into_iter()
                .filter(|reference| reference.symbol == *symbol && is_wanted(reference));
            places.extend(wanted.map(|reference| (file, reference.range)));
        }
        places
    }

    /// The files that do not know a symbol themselves but use it, each with the places where.
    fn outside_uses(&self, symbol: &Symbol) -> impl Iterator<Item = (usize, Vec<TextRange>)> {
        let uses = self.files.iter().map(|document| document.uses_of(symbol)).enumerate();
        uses.filter(|(_, ranges)| !ranges.is_empty())
    }
}

pub struct FileEdits {
    pub file: usize,
    pub edits: Vec<TextEdit>,
}

/// The levels and definitions of an outline, which are what a search of the workspace can find.
pub fn searchable_symbols(outline: &[OutlineItem]) -> impl Iterator<Item = &OutlineItem> {
    OutlineItem::flatten(outline).into_iter().filter(|item| item.kind != OutlineKind::Part)
}

/// Whether a name holds the characters of a query in order, in any letter case.
pub fn matches_symbol_query(name: &str, query: &str) -> bool {
    let mut characters = name.chars().flat_map(char::to_lowercase);
    query.chars().flat_map(char::to_lowercase).all(|wanted| characters.any(|character| character == wanted))
}
