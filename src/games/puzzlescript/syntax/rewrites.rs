//! The lines of the `RULES` section.

use super::lines::{Line, Word, words_by};
use super::pattern::{Rewrite, Term};
use super::rule_reader::Reader;
use super::{LOOP_MARKER, Parser, RULE_SYNTAX, STRAY_TEXT};
use crate::base::{Spanned, TextRange, Token};

pub struct WrittenRule {
    pub range: TextRange,
    pub rewrite: Rewrite,
    /// The terms after the arrow, which is where inference can fail.
    pub results: Vec<Spanned<Term>>,
}

/// Where the word `message` ends.
pub fn message_start(code: &str) -> Option<usize> {
    let text = Spanned { value: code.trim(), range: TextRange::empty(code.len() - code.trim_start().len()) };
    tokens(text).find(|word| word.value.eq_ignore_ascii_case("message")).map(|word| word.range.end)
}

pub fn tokens(text: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    let punctuation =
        |rest: &str| if rest.starts_with("->") { 2 } else { usize::from(rest.starts_with(['[', ']', '|'])) };
    words_by(text, move |rest| match punctuation(rest) {
        0 if rest.starts_with('+') => 1,
        0 => {
            let ends = |&(at, character): &(usize, char)| character.is_whitespace() || punctuation(&rest[at..]) > 0;
            rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
        }
        length => length,
    })
}

impl Parser {
    pub(super) fn rule(&mut self, line: &Line) {
        let code = line.head();
        if let Some(is_start) = ["endloop", "startloop"].iter().position(|word| word.eq_ignore_ascii_case(code.value)) {
            return self.loop_marker(code, is_start == 1);
        }
        let is_cut = line.whole().range.end > code.range.end;
        if line.follows_comment || (is_cut && !code.value.contains("->")) {
            return self.report(
                &RULE_SYNTAX,
                line.whole().range,
                "a comment cannot stand before or inside a rule, only after it",
            );
        }
        if is_cut {
            self.report(
                &STRAY_TEXT,
                TextRange::new(code.range.end, line.whole().range.end),
                "a rule ends at its first `(`, so this is lost",
            );
        }
        let rule = Reader::read(self, code);
        self.syntax.rules.extend(rule);
    }

    fn loop_marker(&mut self, word: Word<'_>, is_start: bool) {
        self.mark(Token::Keyword, word);
        let next = self.syntax.rules.len();
        match (is_start, self.open_loop.take()) {
            (true, open) => {
                if open.is_some() {
                    self.report(&LOOP_MARKER, word.range, "loops cannot nest; end the first with `endloop`");
                }
                self.open_loop = Some(Spanned { value: next, range: word.range });
            }
            (false, Some(open)) => self.syntax.loops.push(open.value..next),
            (false, None) => self.report(&LOOP_MARKER, word.range, "this `endloop` has no `startloop`"),
        }
    }

    pub(super) fn finish_rules(&mut self) {
        if let Some(open) = self.open_loop.take() {
            self.report(&LOOP_MARKER, open.range, "this `startloop` has no `endloop`");
        }
    }
}
