//! Win conditions.

use super::lines::{Word, words};
use super::names::Meaning;
use super::{Parser, STRAY_TEXT, WIN_SYNTAX};
use crate::base::Token;
use crate::base::words::quoted;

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
    pub(super) fn condition(&mut self, code: Word<'_>) {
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
        let subject = self.resolve(subject);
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
        let on = words.get(3).and_then(|&word| self.resolve(word));
        if let Some(subject) = subject {
            self.syntax.conditions.push(Condition { quantifier, subject, on });
            self.syntax.condition_ranges.push(code.range);
        }
    }
}
