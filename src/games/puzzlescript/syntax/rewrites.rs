//! The lines of the `RULES` section.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::lines::{Line, Word, words_by};
use super::official::{REFUSES, refused};
use super::pattern::{Modifier, Rewrite, Term};
use super::rule_reader::{Reader, RuleParts};
use super::{LOOP_MARKER, MOST_MEMBERS_USED, Parser, RULE_SYNTAX, STRAY_TEXT, Syntax, keywords};
use crate::base::{Spanned, TextEdit, TextRange, Token};

/// A rule at its place in the text.
pub struct WrittenRule {
    pub range: TextRange,
    /// The number of the first rule of its `+` group.
    pub group: usize,
    parsed: Arc<ParsedRule>,
    /// A hash of the rule's text. It is `None` if the rule had a finding, since then it must be parsed again to report
    /// that.
    text_hash: Option<u128>,
}

/// The result of parsing a rule's line. A game can have thousands of rules, so the next version of the file shares
/// those whose text is the same. The ranges in it count from the start of the rule.
pub struct ParsedRule {
    rewrite: Rewrite,
    hash: u128,
    /// The terms after the arrow, which is where inference can fail.
    results: Vec<Spanned<Term>>,
    uses: Vec<Spanned<usize>>,
    tokens: Vec<Spanned<Token>>,
    members_used: usize,
    is_joined: bool,
}

/// The rules of an earlier version that need not be read again, by the hash of their text.
pub type KnownRules<'a> = HashMap<u128, &'a Arc<ParsedRule>>;

impl WrittenRule {
    pub fn rewrite(&self) -> &Rewrite {
        &self.parsed.rewrite
    }

    /// A hash of its [`Rewrite`], which is equal for rules that differ only in spacing and letter case.
    pub fn hash(&self) -> u128 {
        self.parsed.hash
    }

    pub fn uses(&self) -> impl Iterator<Item = Spanned<usize>> {
        all_moved(&self.parsed.uses, 0, self.range.start)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = Spanned<Token>> {
        all_moved(&self.parsed.tokens, 0, self.range.start)
    }

    /// The terms after the arrow.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = Spanned<&Term>> {
        self.parsed
            .results
            .iter()
            .map(|term| Spanned { value: &term.value, range: moved(term.range, 0, self.range.start) })
    }
}

/// Converts a range that counts from `origin` to the same range counted from `new_origin`.
fn moved(range: TextRange, origin: usize, new_origin: usize) -> TextRange {
    TextRange::sized(range.start - origin + new_origin, range.len())
}

fn all_moved<T: Clone>(items: &[Spanned<T>], origin: usize, new_origin: usize) -> impl Iterator<Item = Spanned<T>> {
    items.iter().map(move |item| Spanned { value: item.value.clone(), range: moved(item.range, origin, new_origin) })
}

/// The offset where a message's text starts, just after the word `message`, if a line has one.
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
    pub(super) fn rule(&mut self, line: &Line, known: &KnownRules<'_>) {
        let code = line.head();
        if let Some(is_start) = ["endloop", "startloop"].iter().position(|word| word.eq_ignore_ascii_case(code.value)) {
            self.check_marker_comments(line);
            return self.loop_marker(code, is_start == 1);
        }
        let is_cut = line.tail().is_some();
        if line.follows_comment || (is_cut && !code.value.contains("->")) {
            return self.report(
                &RULE_SYNTAX,
                line.whole().range,
                "a comment cannot stand before or inside a rule, only after it",
            );
        }
        self.check_rule_comment(line);
        let text_hash = xxh3_128(code.value.as_bytes());
        if !known.get(&text_hash).is_some_and(|parsed| self.reuse_rule(parsed, code.range, text_hash)) {
            self.read_rule(code, text_hash);
        }
    }

    /// Warns of a comment that touches a rule's last word, or that has more text after it.
    fn check_rule_comment(&mut self, line: &Line) {
        let Some(comment) = line.first_comment else { return };
        let code = line.head();
        if comment == code.range.end && !code.value.ends_with(['[', ']', '|']) && !code.value.ends_with("->") {
            let finding = refused(TextRange::sized(comment, 1), "a space must stand between a word and a comment");
            self.add(finding.fix("Add a space", [TextEdit::insert(comment, " ")]));
        }
        let Some(tail) = line.tail() else { return };
        let lost = TextRange::new(code.range.end, tail.range.end);
        let problem = "a rule ends at its first `(`, so this is lost";
        let mut words = tokens(tail).take_while(|word| !word.value.eq_ignore_ascii_case("message"));
        if words.all(|word| self.is_rule_word(word.value)) {
            self.report(&STRAY_TEXT, lost, problem);
        } else {
            self.report(&STRAY_TEXT, lost, format!("{problem} {REFUSES}"));
        }
    }

    /// Whether a word means something after a rule's first bracket.
    fn is_rule_word(&self, word: &str) -> bool {
        ["[", "]", "|", "->", "+", "...", "rigid"].iter().any(|known| known.eq_ignore_ascii_case(word))
            || Modifier::from_word(word).is_some()
            || keywords::has(keywords::COMMANDS, word)
            || keywords::is_sound_effect(word)
            || self.syntax.names.get(word).is_some()
    }

    fn check_marker_comments(&mut self, line: &Line) {
        let marker = line.head();
        let before = line.follows_comment.then(|| TextRange::empty(marker.range.start));
        let after = line.first_comment.map(|comment| TextRange::new(marker.range.end, comment));
        if before.or(after).is_some() {
            let breaks = before.into_iter().chain(after).map(|gap| TextEdit::replace(gap, &self.newline));
            let problem = format!("`{}` cannot share its line with a comment", marker.value);
            self.add(refused(marker.range, problem).fix("Give it a line of its own", breaks));
        }
    }

    /// The rules of an earlier version, if the names, layers and sounds that they were parsed with are still the same.
    pub(super) fn reusable_rules<'a>(&self, earlier: &'a Syntax) -> KnownRules<'a> {
        // If the sections were out of order, a rule may have been parsed before a name that it uses was defined.
        let was_in_order = earlier.sections.is_sorted_by(|a, b| a.value < b.value);
        let mut known = KnownRules::new();
        let (old, new) = (&earlier.names, &self.syntax.names);
        let has_same_layers = old.objects.iter().map(|old| old.layer).eq(new.objects.iter().map(|new| new.layer));
        if was_in_order && has_same_layers && old.agrees_with(new) && earlier.sounds == self.syntax.sounds {
            known.reserve(earlier.rules.len());
            known.extend(earlier.rules.iter().filter_map(|rule| Some((rule.text_hash?, &rule.parsed))));
        }
        known
    }

    /// Adds a known rule without reading it, if it would have no finding here. Returns whether it did.
    fn reuse_rule(&mut self, parsed: &Arc<ParsedRule>, range: TextRange, text_hash: u128) -> bool {
        let group = match self.syntax.rules.last() {
            _ if !parsed.is_joined => self.syntax.rules.len(),
            Some(last) if last.rewrite().is_late != parsed.rewrite.is_late => return false,
            Some(last) if !self.splits_group(last.group, parsed.rewrite.is_late) => last.group,
            _ => return false,
        };
        if self.members_used + parsed.members_used > MOST_MEMBERS_USED {
            return false;
        }
        self.members_used += parsed.members_used;
        self.syntax.rules.push(WrittenRule { range, group, parsed: parsed.clone(), text_hash: Some(text_hash) });
        true
    }

    fn read_rule(&mut self, code: Word<'_>, text_hash: u128) {
        let first_use = self.syntax.uses.len();
        let first_token = self.syntax.tokens.len();
        let members_before = self.members_used;
        let reports_before = self.report_count;
        let Some(RuleParts { range, group, rewrite, results }) = Reader::read(self, code) else { return };
        let mut hasher = Xxh3Default::new();
        rewrite.hash(&mut hasher);
        let parsed = ParsedRule {
            rewrite,
            hash: hasher.digest128(),
            results: all_moved(&results, range.start, 0).collect(),
            uses: all_moved(&self.syntax.uses[first_use..], range.start, 0).collect(),
            tokens: all_moved(&self.syntax.tokens[first_token..], range.start, 0).collect(),
            members_used: self.members_used - members_before,
            is_joined: group < self.syntax.rules.len(),
        };
        self.syntax.uses.truncate(first_use);
        self.syntax.tokens.truncate(first_token);
        let text_hash = (self.report_count == reports_before).then_some(text_hash);
        self.syntax.rules.push(WrittenRule { range, group, parsed: Arc::new(parsed), text_hash });
    }

    /// Whether a loop marker stands between the next rule and the group that it would join. A group's late rules run
    /// apart from its others, so a marker may stand between the two kinds.
    pub(super) fn splits_group(&self, group: usize, is_late: bool) -> bool {
        let marker = self.open_loop.map(|open| open.value).or(self.syntax.loops.last().map(|last| last.end));
        let above = marker.and_then(|marker| self.syntax.rules.get(group..marker)).unwrap_or_default();
        above.iter().any(|other| other.rewrite().is_late == is_late)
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
