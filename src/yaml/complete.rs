//! Completion in YAML files. A marker word is put at the cursor and the text is parsed again to see where the marker
//! ends up, which works in a half-typed file.

use std::collections::BTreeSet;

use super::edit;
use super::rows::{Row, Rows};
use super::schema::{Field, Mapping, Presence, Schema, Type};
use super::tree::{Node, Style, Tree};
use crate::base::words::count;
use crate::base::{Completion, CompletionKind, Markup, Source, TextRange};

const CURSOR_MARKER: &str = "levelsmithcursor";
const QUOTES: [char; 2] = ['"', '\''];

/// The place in the schema of the word under a cursor.
pub struct Slot {
    pub word: TextRange,
    /// The path of schema keys that leads to the word.
    keys: Vec<&'static str>,
    /// The completions that follow from the schema alone.
    pub completions: Vec<Completion>,
    role: Role,
}

/// What goes into a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A key that the schema lists.
    Field,
    /// A key that the author chooses, as in a legend.
    Name,
    Value,
    Brackets,
}

impl Schema {
    /// Finds where the word at `offset` is in the schema, and what may be typed there.
    pub fn slot_at(&self, source: &Source, offset: usize) -> Option<Slot> {
        let text = source.text();
        let line = source.line_range(source.line_of(offset));
        let is_word = |character: char| character.is_alphanumeric() || "_-".contains(character);
        let typed = text.get(line.start..offset)?;
        // A dash joins words, but one that comes first starts an item of a list.
        let begun = typed[typed.trim_end_matches(is_word).len()..].trim_start_matches('-');
        let before = &typed[..typed.len() - begun.len()];
        let after = text.get(offset..line.end)?.trim_start_matches(is_word);
        let word = TextRange::new(line.start + before.len(), line.end - after.len());
        let has_colon = after.trim_start_matches(QUOTES).starts_with(':');
        let starts_line = matches!(before.trim_start_matches('\u{feff}').trim_start(), "" | "- ");
        let closers = closers(&[before, after].concat());
        let as_key = (starts_line && !has_colon).then_some(": 0");
        as_key.into_iter().chain([""]).find_map(|suffix| {
            let marked = [&text[..word.start], CURSOR_MARKER, suffix, after, &closers, &text[line.end..]].concat();
            let tree = Tree::parse(&Source::new("", marked));
            let mut finder = SlotFinder {
                source,
                word,
                is_word_alone: has_colon || before.ends_with(QUOTES),
                follows_key: before.trim_end().ends_with(':'),
                is_in_brackets: false,
                keys: Vec::new(),
            };
            finder.record(self.root, tree.root.as_ref()?)
        })
    }
}

/// The characters that would close a line's open quotes and brackets.
fn closers(line: &str) -> String {
    let mut open = Vec::new();
    let mut previous = ' ';
    for character in line.chars() {
        match (open.last(), character) {
            (Some(&closer), _) if closer == character => _ = open.pop(),
            (Some('"' | '\''), _) => {}
            (_, '"' | '\'') if !previous.is_alphanumeric() => open.push(character),
            (_, '[') => open.push(']'),
            (_, '{') => open.push('}'),
            _ => {}
        }
        previous = character;
    }
    open.into_iter().rev().collect()
}

/// Walks the schema and the tree together to find the marker word.
struct SlotFinder<'a> {
    source: &'a Source,
    word: TextRange,
    /// Whether quotes or a colon are there already, so that a completion must add no punctuation.
    is_word_alone: bool,
    /// Whether the word is on the line of its key, where a block cannot start.
    follows_key: bool,
    is_in_brackets: bool,
    keys: Vec<&'static str>,
}

impl SlotFinder<'_> {
    fn find(&mut self, ty: &'static Type, node: &Node) -> Option<Slot> {
        match ty {
            Type::Record(mapping) => self.record(mapping, node),
            Type::List { .. } | Type::Pair { .. } if node.text() == Some(CURSOR_MARKER) => {
                let brackets = Completion::new(CompletionKind::Template, "[…]", self.word).detail(ty.describe());
                let brackets = (!self.is_word_alone).then(|| brackets.around_cursor("[", "]"));
                Some(self.slot(Vec::from_iter(brackets), Role::Brackets))
            }
            Type::List { item, .. } | Type::Pair { item, .. } => node.items().iter().find_map(|child| {
                self.is_in_brackets = node.is_flow();
                self.find(item, child)
            }),
            Type::Map { .. } if node.get(CURSOR_MARKER).is_some() => Some(self.slot(Vec::new(), Role::Name)),
            Type::Map { value, .. } => node.entries().iter().find_map(|entry| self.find(value, &entry.value)),
            Type::Rows => None,
            _ if node.text() != Some(CURSOR_MARKER) => None,
            Type::Choice(choices) => {
                let values =
                    choices.iter().map(|choice| self.value(choice.name).doc(Markup::default().prose(choice.doc)));
                Some(self.slot(values.collect(), Role::Value))
            }
            Type::Boolean => Some(self.slot(vec![self.value("true"), self.value("false")], Role::Value)),
            _ => Some(self.slot(Vec::new(), Role::Value)),
        }
    }

    fn record(&mut self, mapping: &'static Mapping, node: &Node) -> Option<Slot> {
        if node.get(CURSOR_MARKER).is_some() || node.text() == Some(CURSOR_MARKER) {
            let is_absent = |field: &&Field| {
                node.entries().iter().all(|entry| entry.is_merged || !entry.name().eq_ignore_ascii_case(field.key))
            };
            let (required, others): (Vec<_>, Vec<_>) =
                mapping.fields.iter().filter(is_absent).partition(|field| field.presence == Presence::Required);
            let keys = required.into_iter().chain(others).map(|field| self.key(field, node));
            return Some(self.slot(keys.collect(), Role::Field));
        }
        node.entries().iter().find_map(|entry| {
            let field = mapping.field(entry.name())?;
            self.keys.push(field.key);
            self.is_in_brackets = false;
            let slot = self.find(&field.ty, &entry.value);
            self.keys.pop();
            slot
        })
    }

    /// The completion for a key. It also writes the start of the value, and leaves the cursor where typing goes on.
    fn key(&self, field: &Field, mapping: &Node) -> Completion {
        let newline = self.source.newline();
        let is_top = self.keys.is_empty() && !mapping.is_flow();
        let needs_braces = (self.follows_key || self.is_in_brackets) && mapping.range.start == self.word.start;
        let (left, right) = if needs_braces && !self.is_word_alone { ("{", "}") } else { ("", "") };
        let (opening, closing) = match field.ty {
            _ if self.is_word_alone => (String::new(), ""),
            Type::Rows if is_top => (format!(":{newline}  - \""), "\""),
            Type::Record(_) | Type::Map { .. } if is_top => (format!(":{newline}  "), ""),
            Type::List { item: Type::Record(_), .. } if is_top => (format!(":{newline}  - "), ""),
            Type::List { .. } | Type::Pair { .. } => (": [".to_owned(), "]"),
            _ => (": ".to_owned(), ""),
        };
        Completion::new(CompletionKind::Key, field.key, self.word)
            .detail(field.ty.describe())
            .doc(field.describe())
            .around_cursor(&format!("{left}{}{opening}", field.key), &format!("{closing}{right}"))
    }

    fn value(&self, word: &str) -> Completion {
        Completion::new(CompletionKind::Value, word, self.word)
    }

    fn slot(&self, completions: Vec<Completion>, role: Role) -> Slot {
        Slot { word: self.word, keys: self.keys.clone(), completions, role }
    }
}

impl Slot {
    /// The path of schema keys that leads to the slot, if it takes a single value. It is empty for any other slot.
    pub fn value_of(&self) -> &[&'static str] {
        if self.role == Role::Value { &self.keys } else { &[] }
    }

    /// Completions that add a legend entry for each character of the grid that lacks one. The cursor is left between
    /// `opening` and `closing`, where the entry's value goes.
    pub fn legend_entries(
        &self,
        source: &Source,
        rows: &Rows,
        is_tile: impl Fn(char) -> bool,
        (opening, closing): (&str, &str),
    ) -> Vec<Completion> {
        let characters = rows.cells().map(|(_, cell)| cell.character);
        let lacking =
            BTreeSet::from_iter(characters.filter(|&character| self.role == Role::Name && !is_tile(character)));
        let entry = |character: char| {
            let key = edit::scalar(&character.to_string(), Style::DoubleQuoted);
            let completion = Completion::new(CompletionKind::Key, &character.to_string(), self.word)
                .detail("in the grid, but not in the legend");
            if self.is_quoted(source) {
                completion
            } else {
                completion.around_cursor(&format!("{key}: {opening}"), closing)
            }
        };
        lacking.into_iter().map(entry).collect()
    }

    fn is_quoted(&self, source: &Source) -> bool {
        source.text()[..self.word.start].ends_with(QUOTES)
    }

    /// The completion for a name that the game knows to fit here, in quotes if it needs them.
    pub fn name(&self, source: &Source, name: &str) -> Completion {
        let text = if self.is_quoted(source) { name.to_owned() } else { edit::scalar(name, Style::Plain) };
        Completion { text, ..Completion::new(CompletionKind::Value, name, self.word) }
    }

    /// A completion that writes a whole file, offered only if the file is still blank. `text` returns the file's text,
    /// and the part of it to select so that it is typed over first.
    pub fn template(
        &self,
        source: &Source,
        tree: &Tree,
        label: &str,
        text: impl FnOnce() -> Option<(String, String)>,
    ) -> Option<Completion> {
        let line = source.line(source.line_of(self.word.start)).trim_start_matches('\u{feff}');
        let is_blank = line.trim_end() == &source.text()[self.word]
            && self.keys.is_empty()
            && tree.entries().iter().all(|entry| entry.name().eq_ignore_ascii_case("game"));
        let (text, focus) = is_blank.then(text)??;
        let doc = Markup::default().picture(text.lines().map(str::to_owned));
        let text = text.trim_end().replace('\n', source.newline());
        let focus = text.find(&focus).map(|at| TextRange::sized(at, focus.len()));
        Some(Completion {
            text,
            focus,
            detail: "ready to play".to_owned(),
            ..Completion::new(CompletionKind::Template, label, self.word).doc(doc)
        })
    }
}

impl Rows {
    /// The completions for a new line in a list of rows: an empty row, and a copy of the row above.
    pub fn new_rows(&self, source: &Source, offset: usize) -> Vec<Completion> {
        if self.is_block {
            return Vec::new();
        }
        let dash = match self.new_row_prefix(source, offset) {
            Some("") => "- ",
            Some("- ") => "",
            _ => return Vec::new(),
        };
        let offer = |label| Completion::new(CompletionKind::Template, label, TextRange::empty(offset));
        let copy = self.row_above(offset).map(|row| {
            let written = edit::scalar(&String::from_iter(row.characters()), Style::DoubleQuoted);
            offer("copy of the row above")
                .detail(count(row.cells.len(), "cell"))
                .around_cursor(&format!("{dash}{written}"), "")
        });
        std::iter::once(offer("row").around_cursor(&format!("{dash}\""), "\"")).chain(copy).collect()
    }

    fn row_above(&self, offset: usize) -> Option<&Row> {
        self.rows.iter().rfind(|row| !row.cells.is_empty() && row.range.end < offset)
    }

    /// Returns what has been typed on the cursor's line, if that line can start a new row: it comes straight after the
    /// key or a row, and is indented or has its dash.
    fn new_row_prefix<'a>(&self, source: &'a Source, offset: usize) -> Option<&'a str> {
        let above = self.row_above(offset).map_or(self.key, |row| row.range);
        let line = source.line_of(offset);
        let typed = source.text().get(source.line_start(line)..offset)?;
        let follows = !above.is_empty() && source.line_of(above.end) + 1 == line;
        let is_in_brackets = source.text()[source.rest_of_line(self.key.end)].contains('[');
        let is_fresh = !typed.is_empty() && source.text()[source.rest_of_line(offset)].trim().is_empty();
        (follows && is_fresh && !is_in_brackets).then(|| typed.trim_start())
    }

    /// The range that a tile completion at `offset` replaces, or `None` outside a row. In a row of full width it is the
    /// next cell, so that the row keeps its length.
    pub fn tile_slot(&self, source: &Source, offset: usize) -> Option<TextRange> {
        if self.is_block && self.new_row_prefix(source, offset) == Some("") {
            return Some(TextRange::empty(offset));
        }
        let inside = |row: &&Row| match row.style {
            Style::SingleQuoted | Style::DoubleQuoted => row.range.start < offset && offset < row.range.end,
            _ => !row.range.is_empty() && row.range.touches(offset),
        };
        let row = self.rows.iter().find(inside)?;
        let is_full = row.cells.len() == self.width && self.rows.len() > 1;
        Some(
            row.cells
                .iter()
                .find(|cell| is_full && cell.range.start == offset)
                .map_or(TextRange::empty(offset), |cell| cell.range),
        )
    }
}
