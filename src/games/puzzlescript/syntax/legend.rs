//! Synonyms, properties and aggregates.

use std::collections::HashSet;

use super::lines::{Word, is_name_character, split, split_while, words};
use super::names::Meaning;
use super::{AGGREGATE_MISUSE, LAYER_CLASH, LEGEND_SYNTAX, Parser, REDUNDANT};
use crate::base::Token;
use crate::base::words::quoted;

const FORMS: &str = "write `A = B`, `A = B or C` or `A = B and C`";

impl Parser {
    pub(super) fn legend(&mut self, code: Word<'_>) {
        let (name, rest) = split_while(code, |character| character != '=' && !character.is_whitespace());
        if !rest.value.starts_with('=') {
            if self.syntax.names.get(name.value).is_none() {
                self.define(name, Meaning::Aggregate([].into()));
            }
            return self.report(
                &LEGEND_SYNTAX,
                code.range,
                format!("{} is not followed by `=`; {FORMS}", quoted(name.value)),
            );
        }
        let words: Vec<_> = words(split(rest, 1).1).collect();
        let is_aggregate = words.get(1).is_some_and(|operator| operator.value.eq_ignore_ascii_case("and"));
        self.check_operators(code, &words);
        let mut parts: Vec<(Word<'_>, Meaning)> = Vec::new();
        let mut seen = HashSet::new();
        for &word in words.iter().step_by(2) {
            if !word.value.starts_with(is_name_character) {
                self.report(
                    &LEGEND_SYNTAX,
                    word.range,
                    format!("after `=` only names may stand, not {}", quoted(word.value)),
                );
            } else if word.value.to_lowercase() == name.value.to_lowercase() {
                self.report(&LEGEND_SYNTAX, word.range, format!("{} cannot be defined by itself", quoted(word.value)));
            } else if let Some(meaning) = self.resolve(word) {
                if !seen.insert(word.value.to_lowercase()) {
                    self.warn(&REDUNDANT, word.range, format!("{} is listed twice", quoted(word.value)));
                }
                parts.push((word, meaning));
            }
        }
        let meaning = match parts.as_slice() {
            [(_, Meaning::Property(_, members))] if words.len() == 1 => {
                Meaning::Property(name.value.into(), members.clone())
            }
            [(_, meaning)] if words.len() == 1 => meaning.clone(),
            // An entry whose parts have errors is still defined, so that its uses raise no further errors.
            _ if is_aggregate || words.len() <= 1 => Meaning::Aggregate(self.members(&parts, true).into()),
            _ => Meaning::Property(name.value.into(), self.members(&parts, false).into()),
        };
        self.define(name, meaning);
    }

    fn check_operators(&mut self, code: Word<'_>, words: &[Word<'_>]) {
        for &operator in words.iter().skip(1).step_by(2) {
            if !["and", "or"].iter().any(|known| known.eq_ignore_ascii_case(operator.value)) {
                return self.report(
                    &LEGEND_SYNTAX,
                    operator.range,
                    format!("`and` or `or` must stand here, not {}", quoted(operator.value)),
                );
            }
            self.mark(Token::Keyword, operator);
            if !operator.value.eq_ignore_ascii_case(words[1].value) {
                return self.report(&LEGEND_SYNTAX, operator.range, "one entry cannot mix `and` with `or`");
            }
        }
        if words.len().is_multiple_of(2) {
            self.report(
                &LEGEND_SYNTAX,
                words.last().unwrap_or(&code).range,
                format!("a name is missing at the end; {FORMS}"),
            );
        }
    }

    /// The objects of all the parts of an entry. An object that comes twice keeps its last position.
    fn members(&mut self, parts: &[(Word<'_>, Meaning)], is_aggregate: bool) -> Vec<usize> {
        let mut members = Vec::new();
        let mut seen = HashSet::new();
        for (word, meaning) in parts.iter().rev() {
            let name = quoted(word.value);
            match (is_aggregate, meaning) {
                (_, meaning) if meaning.members().is_empty() => {}
                (true, Meaning::Property(..)) => {
                    self.report(
                        &AGGREGATE_MISUSE,
                        word.range,
                        format!("{name} is defined with `or`, so `and` cannot use it"),
                    );
                }
                (false, Meaning::Aggregate(_)) => {
                    self.report(
                        &AGGREGATE_MISUSE,
                        word.range,
                        format!("{name} is defined with `and`, so `or` cannot use it"),
                    );
                }
                (true, _) if meaning.members().iter().any(|member| seen.contains(member)) => {
                    self.report(&LAYER_CLASH, word.range, format!("{name} would put one object in a cell twice"));
                }
                _ => members.extend(meaning.members().iter().rev().filter(|&&member| seen.insert(member))),
            }
        }
        members.reverse();
        members
    }
}
