//! Colours, hover and completion in a script.

use super::Reading;
use super::words::{self, CELL_WORDS, STATEMENT_WORDS};
use crate::base::{Completion, CompletionKind, Markup, Placed, Source, TextRange, Token};

impl Reading {
    pub fn tokens(&self) -> impl Iterator<Item = Placed<Token>> {
        self.words.iter().map(|(word, token)| token.at(word.range))
    }

    pub fn hover(&self, offset: usize) -> Option<(TextRange, Markup)> {
        let (word, _) = self.words.iter().find(|(word, _)| word.range.contains(offset))?;
        let keyword = words::meaning(&word.value).map(|meaning| Markup::titled(&word.value, "").prose(meaning));
        let noun =
            || self.vocabulary.as_ref()?.get(&word.value).map(|noun| Markup::titled(&noun.name, "").text(&noun.doc));
        Some((word.range, keyword.or_else(noun)?))
    }

    pub fn complete(&self, source: &Source, offset: usize) -> Vec<Completion> {
        if self.comments.iter().any(|comment| comment.start < offset && offset < comment.end) {
            return Vec::new();
        }
        let (range, line) = (source.word_at(offset), &source.text()[source.line_start(source.line_of(offset))..offset]);
        let (is_in_cell, is_in_property) = (line.rfind('[') > line.rfind(']'), line.rfind('=') > line.rfind(']'));
        let nouns = self.vocabulary.iter().flat_map(|vocabulary| &vocabulary.nouns);
        let nouns = nouns.filter(|noun| (is_in_cell || is_in_property) && noun.name.chars().count() > 1);
        let nouns = nouns.map(|noun| {
            Completion::new(CompletionKind::Name, &noun.name, range).doc(Markup::default().text(&noun.doc))
        });
        let keywords = if is_in_cell { CELL_WORDS } else { STATEMENT_WORDS }
            .iter()
            .filter(|(word, _)| !is_in_property || *word == "or");
        nouns.chain(keywords.map(|(word, meaning)| Completion::keyword(word, meaning, range))).collect()
    }
}
