//! Win conditions.

use super::lines::{Line, Word, is_name_character, words};
use super::names::Meaning;
use super::official::refused;
use super::{Parser, STRAY_TEXT, WIN_SYNTAX};
use crate::base::words::quoted;
use crate::base::{TextEdit, Token};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    pub quantifier: Quantifier,
    pub subject: Meaning,
    pub on: Option<Meaning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    No,
    Some,
    All,
}

impl Parser {
    pub(super) fn condition(&mut self, line: &Line) {
        let code = line.head();
        self.read_condition(code);
        if line.follows_comment {
            self.add(
                refused(code.range, "a comment cannot stand before a win condition on its line")
                    .fix("Start a new line here", [TextEdit::insert(code.range.start, &self.newline)]),
            );
        }
        if let Some(tail) = line.tail()
            && !words(line.whole()).enumerate().skip(1).all(|(index, word)| self.fits_condition(index, word))
        {
            self.add(refused(tail.range, "a win condition ends at its first `(`, and this cannot be part of it"));
        }
    }

    /// Whether a word may be the one with this index in a condition, after the quantifier.
    fn fits_condition(&self, index: usize, word: Word<'_>) -> bool {
        match index {
            1 | 3 => word.value.starts_with(is_name_character) && self.syntax.names.get(word.value).is_some(),
            _ => index == 2 && word.value.eq_ignore_ascii_case("on"),
        }
    }

    /// As [`Self::resolve`], with a warning for a name such as `*`.
    fn resolve_in_condition(&mut self, word: Word<'_>) -> Option<Meaning> {
        let meaning = self.resolve(word)?;
        if !word.value.starts_with(is_name_character) {
            let problem = format!("a win condition needs a name of letters or digits, not {}", quoted(word.value));
            let mut finding = refused(word.range, problem);
            if let Meaning::Object(object) = meaning {
                let name = &self.syntax.names.objects[object].name;
                finding = finding.fix(format!("Change it to {name}"), [TextEdit::replace(word.range, name)]);
            }
            self.add(finding);
        }
        Some(meaning)
    }

    fn read_condition(&mut self, code: Word<'_>) {
        let words: Vec<_> = words(code).collect();
        let quantifier = match words[0].value.to_lowercase().as_str() {
            "no" => Quantifier::No,
            "some" | "any" => Quantifier::Some,
            "all" => Quantifier::All,
            _ => return self.report(&WIN_SYNTAX, words[0].range, "a win condition starts with `all`, `some` or `no`"),
        };
        self.mark(Token::Keyword, words[0]);
        let Some(&subject) = words.get(1) else {
            return self.report(
                &WIN_SYNTAX,
                code.range,
                "an object is missing, as in `no Fruit` or `all Crate on Target`",
            );
        };
        let subject = self.resolve_in_condition(subject);
        match words[2..] {
            [] => {}
            [keyword, ..] if !keyword.value.eq_ignore_ascii_case("on") => {
                return self.report(
                    &WIN_SYNTAX,
                    keyword.range,
                    format!("`on` must stand here, not {}", quoted(keyword.value)),
                );
            }
            [keyword] => self.report(&STRAY_TEXT, keyword.range, "no object follows this `on`, so it is ignored"),
            [keyword, _] => self.mark(Token::Keyword, keyword),
            [_, _, extra, ..] => {
                self.report(&WIN_SYNTAX, extra.range, "the condition is complete before this; write one on each line")
            }
        }
        let on = words.get(3).and_then(|&word| self.resolve_in_condition(word));
        if let Some(subject) = subject {
            self.syntax.conditions.push(Condition { quantifier, subject, on });
            self.syntax.condition_ranges.push(code.range);
        }
    }
}
