//! A completion item that an editor can offer at the cursor.

use super::{Markup, TextRange};

#[derive(Clone, Debug)]
pub struct Completion {
    pub kind: CompletionKind,
    pub label: String,
    /// A few words beside the label.
    pub detail: String,
    pub doc: Markup,
    /// The text that accepting the completion replaces.
    pub range: TextRange,
    pub text: String,
    /// The part of `text` to select afterwards.
    pub focus: Option<TextRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Key,
    Keyword,
    Name,
    Value,
    Tile,
    Template,
}

impl Completion {
    pub fn new(kind: CompletionKind, label: &str, range: TextRange) -> Self {
        Self {
            kind,
            label: label.to_owned(),
            detail: String::new(),
            doc: Markup::default(),
            range,
            text: label.to_owned(),
            focus: None,
        }
    }

    /// A completion for a keyword. `meaning` is its documentation, in Markdown.
    pub fn keyword(word: &str, meaning: &'static str, range: TextRange) -> Self {
        Self::new(CompletionKind::Keyword, word, range).doc(Markup::default().prose(meaning))
    }

    pub fn tile(character: char, name: &str, range: TextRange) -> Self {
        let label = format!("{} {name}", if character == ' ' { '␣' } else { character });
        Self { text: character.to_string(), ..Self::new(CompletionKind::Tile, &label, range) }
    }

    /// Makes the completion insert `before` and `after`, and leave the cursor between them.
    pub fn around_cursor(self, before: &str, after: &str) -> Self {
        let focus = (!after.is_empty()).then(|| TextRange::empty(before.len()));
        Self { text: [before, after].concat(), focus, ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn doc(self, doc: Markup) -> Self {
        Self { doc, ..self }
    }
}
