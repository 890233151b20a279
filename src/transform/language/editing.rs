//! Colours, hover, completion and renaming in a script.

use super::ParsedScript;
use super::words::{self, CELL_WORDS, STATEMENT_WORDS, Word};
use crate::base::{Completion, CompletionKind, Markup, Source, Spanned, TextRange, Token};

impl ParsedScript {
    pub fn tokens(&self) -> impl Iterator<Item = Spanned<Token>> {
        self.words.iter().map(|(word, token)| token.at(word.range))
    }

    pub fn hover(&self, offset: usize) -> Option<(TextRange, Markup)> {
        let (word, _) = self.words.iter().find(|(word, _)| word.range.contains(offset))?;
        let keyword = words::meaning(&word.value).map(|meaning| Markup::titled(&word.value, "").prose(meaning));
        let group =
            || self.vocabulary.as_ref()?.get(&word.value).map(|group| Markup::titled(&group.name, "").text(&group.doc));
        Some((word.range, keyword.or_else(group)?))
    }

    /// Where the script uses a name of the game. That ends where it defines a property of the same name.
    pub fn uses_of(&self, name: &str) -> Vec<TextRange> {
        let is_it = |word: &Word| word.value.to_lowercase() == name.to_lowercase();
        let hidden_from =
            self.properties.iter().find(|property| is_it(property)).map_or(usize::MAX, |own| own.range.start);
        let names = self.words.iter().filter(|(word, token)| matches!(token, Token::Object) && is_it(word));
        names.map(|(word, _)| word.range).filter(|range| range.start < hidden_from).collect()
    }

    /// Whether a name of the game would read as that here, and not as a keyword or as one of the script's properties.
    pub fn can_use_name(&self, name: &str) -> bool {
        let is_own = self.properties.iter().any(|own| own.value.to_lowercase() == name.to_lowercase());
        !is_own && words::meaning(name).is_none() && !name.contains(['[', ']', '|'])
    }

    pub fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        if self.comments.iter().any(|comment| comment.start < offset && offset < comment.end) {
            return Vec::new();
        }
        let range = source.word_at(offset);
        let line = &source.text()[source.line_start(source.line_of(offset))..offset];
        let is_in_cell = line.rfind('[') > line.rfind(']');
        let is_in_property = line.rfind('=') > line.rfind(']');
        let groups = self.vocabulary.iter().flat_map(|vocabulary| &vocabulary.groups);
        let groups = groups.filter(|group| (is_in_cell || is_in_property) && group.name.chars().count() > 1);
        let groups = groups.map(|group| {
            Completion::new(CompletionKind::Name, &group.name, range).doc(Markup::default().text(&group.doc))
        });
        let keywords = if is_in_cell { CELL_WORDS } else { STATEMENT_WORDS }
            .iter()
            .filter(|(word, _)| !is_in_property || *word == "or");
        groups.chain(keywords.map(|(word, meaning)| Completion::keyword(word, meaning, range))).collect()
    }
}
