//! The comments that state intent: `(mechanic: pits)` above rules, and `(needs: …)` and `(avoids: …)` above a level.
//!
//! Games were written with comments like these long before they meant anything, so a list is only a claim if every name
//! in it is known.

use super::lines::{Word, trimmed};
use super::{Section, Syntax};
use crate::base::{Source, Spanned, TextEdit, TextRange};
use crate::model::{Claim, ClaimKind, Event, Mechanic};

pub const MECHANIC_KEY: &str = "mechanic";

#[derive(Default)]
pub struct Intent {
    /// Those that have at least one rule. Comments with the same name add to one mechanic.
    pub mechanics: Vec<Mechanic>,
    /// Where each comment gives a mechanic's name, with that mechanic's index.
    pub definitions: Vec<Spanned<usize>>,
    /// In the order of the text.
    pub lists: Vec<NameList>,
}

/// A comment such as `(needs: pits, Bell)`.
pub struct NameList {
    pub kind: ClaimKind,
    /// The index of its level.
    pub level: usize,
    pub comment: TextRange,
    /// What each name between its commas stands for, if anything.
    pub names: Vec<Spanned<Option<Named>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Mechanic(usize),
    /// An object or a legend entry, by the index of its name.
    Objects(usize),
}

impl NameList {
    pub fn is_claim(&self) -> bool {
        self.names.iter().all(|name| name.value.is_some())
    }
}

impl Intent {
    pub fn read(source: &Source, syntax: &Syntax) -> Self {
        let mut intent = Self::default();
        let keyed = || syntax.comments.iter().filter_map(|&comment| Some((comment, key_and_value(source, comment)?)));
        let headings: Vec<_> = keyed()
            .filter(|(comment, (key, _))| {
                key.eq_ignore_ascii_case(MECHANIC_KEY) && syntax.section_at(comment.start) == Section::Rules
            })
            .map(|(comment, (_, name))| (comment, name))
            .collect();
        for (index, &(comment, name)) in headings.iter().enumerate() {
            let later = headings[index + 1..].iter().map(|(comment, _)| comment.start);
            intent.define(name, rules_under(source, syntax, comment, later));
        }
        for (comment, (key, value)) in keyed() {
            let kind = ClaimKind::ALL.into_iter().find(|kind| key.eq_ignore_ascii_case(kind.key()));
            let level = syntax.maps.partition_point(|map| map.range.end <= comment.start);
            if let Some(kind) = kind
                && syntax.maps.get(level).is_some_and(|map| map.range.start <= comment.start)
            {
                let resolve = |name: Word<'_>| Spanned { value: intent.resolve(syntax, name.value), range: name.range };
                let names = items(value).map(resolve).collect();
                intent.lists.push(NameList { kind, level, comment, names });
            }
        }
        intent
    }

    fn define(&mut self, name: Word<'_>, rules: std::ops::Range<usize>) {
        if rules.is_empty() || !is_mechanic_name(name.value) {
            return;
        }
        let index = self.mechanic_named(name.value).unwrap_or_else(|| {
            self.mechanics.push(Mechanic { name: name.value.to_owned(), events: Vec::new() });
            self.mechanics.len() - 1
        });
        self.mechanics[index].events.extend(rules.map(Event::Rule));
        self.definitions.push(Spanned { value: index, range: name.range });
    }

    /// The index of a mechanic, by its name in any letter case.
    pub fn mechanic_named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.mechanics.iter().position(|mechanic| mechanic.name.to_lowercase() == name)
    }

    /// A mechanic hides an object of the same name.
    pub fn resolve(&self, syntax: &Syntax, name: &str) -> Option<Named> {
        self.mechanic_named(name).map(Named::Mechanic).or_else(|| syntax.names.index_of(name).map(Named::Objects))
    }

    fn claim_lists(&self, level: usize) -> impl Iterator<Item = &NameList> {
        let first = self.lists.partition_point(|list| list.level < level);
        self.lists[first..].iter().take_while(move |list| list.level == level).filter(|list| list.is_claim())
    }

    /// What the level with some index says of itself.
    pub fn claims(&self, source: &Source, syntax: &Syntax, level: usize) -> Vec<Claim> {
        let claim = |kind, &Spanned { value, range }: &Spanned<Option<Named>>| {
            let events = match value? {
                Named::Mechanic(index) => self.mechanics[index].events.clone(),
                Named::Objects(index) => {
                    syntax.names.all[index].meaning.members().iter().copied().map(Event::Object).collect()
                }
            };
            Some(Claim { kind, name: Spanned { value: source.text()[range].to_owned(), range }, events })
        };
        self.claim_lists(level).flat_map(|list| list.names.iter().filter_map(|name| claim(list.kind, name))).collect()
    }

    /// The edits that leave a level's claims of one kind as `text`, or remove them if there is none. Absent if the level
    /// has no such comment yet.
    pub fn replace(&self, source: &Source, level: usize, kind: ClaimKind, text: Option<&str>) -> Option<Vec<TextEdit>> {
        let mut comments = self.claim_lists(level).filter(|list| list.kind == kind).map(|list| list.comment).peekable();
        comments.peek()?;
        let kept = text.and_then(|text| TextEdit::minimal(source.text(), comments.next()?, &format!("({text})")));
        Some(kept.into_iter().chain(comments.map(|comment| source.removal(comment))).collect())
    }
}

/// Whether a name can stand in a comment and in a list.
pub fn is_mechanic_name(name: &str) -> bool {
    !name.is_empty() && name == name.trim() && !name.contains(['(', ')', ',', '\n', '\r'])
}

/// The two parts of a comment such as `(key: value)`.
pub fn key_and_value(source: &Source, comment: TextRange) -> Option<(&str, Word<'_>)> {
    let (key, rest) = source.text()[comment.start + 1..comment.end - 1].split_once(':')?;
    Some((key.trim(), trimmed(rest, comment.end - 1 - rest.len())))
}

/// The parts of a text between its commas, without the empty ones.
fn items(text: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    let parts = text
        .value
        .split(',')
        .scan(text.range.start, |start, part| Some(trimmed(part, std::mem::replace(start, *start + part.len() + 1))));
    parts.filter(|item| !item.value.is_empty())
}

/// The numbers of the rules that a `(mechanic: …)` names: the one that it follows on its line, or else those below it,
/// up to a blank line or the next such comment. `later` gives the offsets of the comments that follow.
fn rules_under(
    source: &Source,
    syntax: &Syntax,
    comment: TextRange,
    mut later: impl Iterator<Item = usize>,
) -> std::ops::Range<usize> {
    let rules = &syntax.rules;
    let first = rules.partition_point(|rule| rule.range.start < comment.start);
    if first > 0 && source.line_of(rules[first - 1].range.start) == source.line_of(comment.start) {
        return first - 1..first;
    }
    let blank = (source.line_of(comment.end)..source.line_count()).find(|&line| source.line(line).trim().is_empty());
    let is_on_own_line =
        |start: usize| source.text()[source.line_start(source.line_of(start))..start].trim().is_empty();
    let next =
        later.find(|&start| rules.get(first).is_some_and(|rule| rule.range.start < start) && is_on_own_line(start));
    let end = blank.map(|line| source.line_start(line)).into_iter().chain(next).min().unwrap_or(usize::MAX);
    first..rules.partition_point(|rule| rule.range.start < end)
}
