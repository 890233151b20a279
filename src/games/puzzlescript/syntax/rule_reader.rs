//! Reads one rule, word by word.

use std::collections::HashMap;

use super::cell_checks::{WrittenTerm, check_exclusions, check_spawns};
use super::lines::{Word, removal, trimmed};
use super::official::{REFUSES, refused, warned};
use super::pattern::{Bracket, Cell, Commands, Modifier, Rewrite, Term};
use super::rewrites::tokens;
use super::{
    AGGREGATE_MISUSE, DOUBTFUL_RULE, ELLIPSIS, LATE_MOVEMENT, LOOP_MARKER, OFFICIAL_FAILURE, Parser, REDUNDANT,
    RULE_IGNORED, RULE_SHAPE, RULE_SYNTAX, STRAY_TEXT, UNDEFINED_SOUND, forks, keywords,
};
use crate::base::words::{count, quoted};
use crate::base::{Dir, Finding, Lint, Spanned, TextEdit, TextRange, Token};

/// What is read from a rule's line.
pub(super) struct RuleParts {
    pub range: TextRange,
    /// The number of the first rule of its `+` group.
    pub group: usize,
    pub rewrite: Rewrite,
    /// The terms after the arrow.
    pub results: Vec<Spanned<Term>>,
}

pub(super) struct Reader<'a> {
    parser: &'a mut Parser,
    code: Word<'a>,
    rule: RuleParts,
    /// The bracket that has yet to be closed.
    open: Option<Spanned<Bracket>>,
    /// The modifier that has been read, and whose object has not.
    modifier: Option<Spanned<Modifier>>,
    /// The names in the open cell, with their modifiers.
    named: HashMap<String, Modifier>,
    /// The terms of the open cell.
    terms: Vec<WrittenTerm>,
    commands: Vec<TextRange>,
    /// Where the last ellipsis ended.
    ellipsis_end: usize,
    /// Each ellipsis that follows another, with the `|` between them.
    doubled_ellipses: Vec<TextRange>,
    /// The warnings that only matter if the rule turns out to be sound.
    warnings: Vec<Finding>,
    has_arrow: bool,
    is_after_arrow: bool,
    /// Whether the rule has had no error so far that keeps it from being compiled.
    is_sound: bool,
}

impl Reader<'_> {
    /// Parses one rule, and reports its errors. Returns `None` for a rule that cannot be compiled.
    pub fn read(parser: &mut Parser, code: Word<'_>) -> Option<RuleParts> {
        let rule = RuleParts {
            range: code.range,
            group: parser.syntax.rules.len(),
            rewrite: Rewrite::default(),
            results: Vec::new(),
        };
        let mut reader = Reader {
            parser,
            code,
            rule,
            open: None,
            modifier: None,
            named: HashMap::new(),
            terms: Vec::new(),
            commands: Vec::new(),
            ellipsis_end: 0,
            doubled_ellipses: Vec::new(),
            warnings: Vec::new(),
            has_arrow: code.value.contains("->"),
            is_after_arrow: false,
            is_sound: true,
        };
        reader.words(code);
        if !reader.is_sound {
            return None;
        }
        reader.check_doubled_ellipses();
        reader.warnings.into_iter().for_each(|warning| reader.parser.add(warning));
        Some(reader.rule)
    }

    fn words(&mut self, code: Word<'_>) {
        let mut words = tokens(code).peekable();
        while let Some(word) = words.next_if(|word| word.value != "[" && word.value != "->") {
            self.prefix(word);
        }
        if self.parser.splits_group(self.rule.group, self.rule.rewrite.is_late) {
            self.refuse(&LOOP_MARKER, self.rule.range, "a loop cannot start or end inside a `+` group");
        }
        self.check_group_timing();
        let mut brackets = Vec::new();
        for word in words {
            match word.value {
                "[" => self.open_bracket(word),
                "|" | "]" => brackets.extend(self.end_cell(word)),
                "->" => self.arrow(word),
                _ if word.value.eq_ignore_ascii_case("message")
                    && self.parser.syntax.names.get("message").is_none() =>
                {
                    self.command(word, Commands::MESSAGE);
                    self.parser.syntax.tokens.push(Token::Text.at(TextRange::new(word.range.end, code.range.end)));
                    let text = &code.value[word.range.end - code.range.start..];
                    self.check_message(trimmed(text, word.range.end));
                    break;
                }
                _ => self.word(word),
            }
        }
        self.check_command_places(brackets.last().copied());
        self.check_shape(&brackets);
    }

    /// The official compiler warns of every `]` in a message. That is a mistake only if the text stands for the
    /// brackets after the arrow.
    fn check_message(&mut self, text: Word<'_>) {
        self.parser.check_text_start(text);
        if self.rule.rewrite.right.is_empty() && text.value.starts_with('[') && text.value.ends_with(']') {
            self.parser.warn(
                &STRAY_TEXT,
                text.range,
                "`message` goes after the last bracket, or it shows this as text",
            );
        }
    }

    /// Warns of a rule that is late while the one that it joins is not, or the other way round.
    fn check_group_timing(&mut self) {
        let rules = &self.parser.syntax.rules;
        if self.rule.group < rules.len() && rules[rules.len() - 1].rewrite().is_late != self.rule.rewrite.is_late {
            let problem = "only one of this rule and the one above is late, so they do not run as a group";
            let plus = TextRange::sized(self.rule.range.start, 1);
            self.warnings.push(warned(&DOUBTFUL_RULE, plus, problem));
        }
    }

    /// Warns of each command after the arrow that stands inside a bracket, or before the last one.
    fn check_command_places(&mut self, last_bracket: Option<TextRange>) {
        for range in std::mem::take(&mut self.commands) {
            let finding = warned(&STRAY_TEXT, range, "a command goes after the last bracket");
            if let Some(last) = last_bracket.filter(|last| range.start < last.end) {
                let command = &self.code.value[range.start - self.code.range.start..][..range.len()];
                let edits = [removal(self.code, range), TextEdit::insert(last.end, format!(" {command}"))];
                self.parser.add(finding.fix("Move it there", edits));
            } else if self.open.as_ref().is_some_and(|open| open.range.start < range.start) {
                self.parser.add(finding);
            }
        }
    }

    fn check_doubled_ellipses(&mut self) {
        let Some(first) = self.doubled_ellipses.first() else { return };
        let message = "two ellipses in a row mean the same as one \
                       (the official compiler only warns, but its engine fails when it tries the rule)";
        let finding = Finding::new(&OFFICIAL_FAILURE, TextRange::new(first.end - "...".len(), first.end), message);
        let edits = self.doubled_ellipses.iter().map(|&range| TextEdit::replace(range, ""));
        self.warnings.push(finding.fix("Remove the second", edits));
    }

    fn refuse(&mut self, lint: &'static Lint, range: TextRange, message: impl Into<String>) {
        self.is_sound = false;
        let message = message.into();
        match (lint == &RULE_IGNORED, self.has_arrow) {
            (true, true) => self.parser.warn(lint, range, message),
            (true, false) => self.parser.report(lint, range, format!("{message}; it also lacks an arrow {REFUSES}")),
            (false, _) => self.parser.report(lint, range, message),
        }
    }

    fn prefix(&mut self, word: Word<'_>) {
        let rewrite = &mut self.rule.rewrite;
        let earlier = &self.parser.syntax;
        let is_joined = self.rule.group < earlier.rules.len();
        match word.value.to_lowercase().as_str() {
            "+" if word.range.start > self.rule.range.start => {
                return self.refuse(&RULE_SYNTAX, word.range, "`+` must come first, and only once");
            }
            "+" => match earlier.rules.last() {
                Some(last) => self.rule.group = last.group,
                None => {
                    return self.refuse(
                        &RULE_SYNTAX,
                        word.range,
                        "`+` joins a rule to the one before it, and there is none",
                    );
                }
            },
            "random" if is_joined => {
                return self.refuse(
                    &RULE_SYNTAX,
                    word.range,
                    "`random` is about a whole group, so it goes on the group's first rule",
                );
            }
            "random" => rewrite.is_random = true,
            "late" => rewrite.is_late = true,
            "rigid" => rewrite.is_rigid = true,
            direction if keywords::has(keywords::DIRECTIONS, direction) => {
                rewrite.directions.extend(Dir::named(direction));
            }
            _ => return self.bad_prefix(word),
        }
        self.parser.mark(Token::Keyword, word);
    }

    fn bad_prefix(&mut self, word: Word<'_>) {
        self.parser.note_fork(word, forks::RULE_WORDS, "word");
        if Modifier::from_word(word.value).is_some() || self.parser.syntax.names.get(word.value).is_some() {
            return self.refuse(
                &RULE_SYNTAX,
                word.range,
                format!("{} can only stand inside square brackets", quoted(word.value)),
            );
        }
        self.is_sound = false;
        let known = keywords::words(keywords::RULE_PREFIXES).chain(keywords::words(keywords::DIRECTIONS));
        self.parser.report_unknown(&RULE_SYNTAX, word, "word that can start a rule", known);
    }

    fn open_bracket(&mut self, word: Word<'_>) {
        match &self.open {
            Some(open) if self.modifier.is_some() || open.value.last().is_some_and(|cell| *cell != Cell::default()) => {
                self.refuse(&RULE_SYNTAX, word.range, "the bracket before this one has not been closed");
            }
            Some(_) => self.parser.warn(&STRAY_TEXT, word.range, "brackets cannot nest, so this one is ignored"),
            None => self.open = Some(Spanned { value: vec![Cell::default()], range: word.range }),
        }
    }

    /// Handles a `|` or a `]`. Returns the range of the bracket, if this closes one.
    fn end_cell(&mut self, word: Word<'_>) -> Option<TextRange> {
        self.named.clear();
        let names = &self.parser.syntax.names;
        self.warnings.extend(match self.is_after_arrow {
            true => check_spawns(&self.terms, names),
            false => check_exclusions(&self.terms, names, self.code),
        });
        self.terms.clear();
        if let Some(modifier) = self.modifier.take() {
            self.refuse(&RULE_SYNTAX, modifier.range, format!("an object must follow `{}`", modifier.value.word()));
        }
        match (&mut self.open, word.value) {
            (Some(open), "|") => open.value.push(Cell::default()),
            (None, "|") => self.parser.warn(&STRAY_TEXT, word.range, "`|` means nothing outside square brackets"),
            (None, _) => self.refuse(&RULE_IGNORED, word.range, "this `]` closes nothing, so the rule is ignored"),
            (Some(_), _) => {
                let open = self.open.take()?;
                let rewrite = &mut self.rule.rewrite;
                if self.is_after_arrow { &mut rewrite.right } else { &mut rewrite.left }.push(open.value);
                return Some(open.range.cover(word.range));
            }
        }
        None
    }

    fn arrow(&mut self, word: Word<'_>) {
        let before = self.code.value[..word.range.start - self.code.range.start].chars().next_back();
        if before.is_some_and(|character| !character.is_whitespace() && !"[]|".contains(character)) {
            let finding = refused(word.range, "a space must stand between a word and the arrow");
            self.parser.add(finding.fix("Add a space", [TextEdit::insert(word.range.start, " ")]));
        }
        if self.open.is_some() {
            self.parser.warn(
                &STRAY_TEXT,
                word.range,
                "an arrow means nothing inside square brackets; is a `]` missing?",
            );
        } else if std::mem::replace(&mut self.is_after_arrow, true) {
            self.refuse(&RULE_SYNTAX, word.range, "a rule has only one arrow");
        }
    }

    fn word(&mut self, word: Word<'_>) {
        let modifier = Modifier::from_word(word.value);
        let is_name = self.parser.syntax.names.get(word.value).is_some();
        let command = Commands::WORDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word.value));
        if self.open.is_none() && (modifier.is_some() || is_name || word.value == "...") {
            self.parser.warn(
                &STRAY_TEXT,
                word.range,
                format!("{} is ignored outside square brackets", quoted(word.value)),
            );
        } else if let Some(modifier) = modifier {
            self.modify(word, modifier);
        } else if word.value == "..." {
            self.ellipsis(word);
        } else if !is_name && let Some((_, command)) = command {
            self.command(word, command);
        } else if keywords::is_sound_effect(word.value) && !is_name {
            if !self.parser.syntax.sounds.contains(&word.value.to_lowercase()) {
                self.parser.warn(
                    &UNDEFINED_SOUND,
                    word.range,
                    format!("{} is not in the SOUNDS section", quoted(word.value)),
                );
            }
            self.command(word, Commands::SOUND);
        } else if !is_name && let Some(advice) = advice_for_typo(word.value) {
            self.refuse(&RULE_SYNTAX, word.range, format!("{} means nothing here; {advice}", quoted(word.value)));
        } else {
            self.term(word);
        }
    }

    fn modify(&mut self, word: Word<'_>, modifier: Modifier) {
        self.parser.mark(Token::Movement, word);
        if self.modifier.replace(Spanned { value: modifier, range: word.range }).is_some() {
            self.refuse(&RULE_SYNTAX, word.range, "an object takes only one word before it");
        } else if self.rule.rewrite.is_late
            && !matches!(modifier, Modifier::No | Modifier::Random | Modifier::RandomDir)
        {
            self.refuse(
                &LATE_MOVEMENT,
                word.range,
                "late rules run after everything has moved, so they cannot use movements",
            );
        } else if modifier == Modifier::Random && !self.is_after_arrow {
            self.refuse(&RULE_SYNTAX, word.range, "`random` spawns an object, so it can only stand after the arrow");
        }
    }

    fn cell(&mut self) -> Option<&mut Cell> {
        self.open.as_mut()?.value.last_mut()
    }

    fn ellipsis(&mut self, word: Word<'_>) {
        self.parser.mark(Token::Movement, word);
        let earlier_end = std::mem::replace(&mut self.ellipsis_end, word.range.end);
        if self.open.as_ref().is_some_and(|open| matches!(&open.value[..], [.., before, _] if before.is_ellipsis)) {
            self.doubled_ellipses.push(TextRange::new(earlier_end, word.range.end));
        }
        if self.cell().is_some_and(|cell| std::mem::replace(&mut cell.is_ellipsis, true) || !cell.terms.is_empty()) {
            self.refuse(&ELLIPSIS, word.range, "an ellipsis must have its cell to itself");
        }
    }

    fn command(&mut self, word: Word<'_>, command: Commands) {
        self.parser.mark(Token::Command, word);
        self.rule.rewrite.commands = self.rule.rewrite.commands.with(command);
        if !self.is_after_arrow {
            self.refuse(&RULE_SYNTAX, word.range, "a command goes at the end of its rule");
        } else {
            self.commands.push(word.range);
        }
    }

    fn term(&mut self, word: Word<'_>) {
        let written = self.modifier.take();
        let (modifier, range) =
            written.map_or((Modifier::None, word.range), |written| (written.value, written.range.cover(word.range)));
        let Some(subject) = self.parser.resolve(word).filter(|subject| !subject.members().is_empty()) else {
            self.is_sound = false;
            return self.parser.note_fork(word, forks::RULE_WORDS, "word");
        };
        let term = Term { modifier, subject };
        let name = quoted(word.value);
        let duplicate = self.named.insert(word.value.to_lowercase(), modifier);
        let Some(cell) = self.cell() else { return };
        let is_ellipsis = cell.is_ellipsis;
        cell.terms.push(term.clone());
        if is_ellipsis {
            self.refuse(&ELLIPSIS, range, "an ellipsis must have its cell to itself");
        } else if modifier == Modifier::No && term.subject.is_aggregate() {
            self.refuse(
                &AGGREGATE_MISUSE,
                range,
                format!("{name} is defined with `and`, so `no` cannot exclude it; exclude its objects"),
            );
        } else if duplicate == Some(Modifier::No) && modifier == Modifier::No {
            self.parser.warn(&REDUNDANT, range, format!("this cell excludes {name} twice"));
        } else if duplicate.is_some() {
            self.refuse(&RULE_SYNTAX, range, format!("this cell names {name} twice"));
        }
        if let Some(name) = self.parser.syntax.names.index_of(word.value) {
            self.terms.push(WrittenTerm { modifier, name, range, name_start: word.range.start });
        }
        if self.is_after_arrow {
            self.rule.results.push(Spanned { value: term, range });
        }
    }

    /// Checks that the two sides of the rule fit together. `brackets` are the brackets' ranges, the left side's first.
    fn check_shape(&mut self, brackets: &[TextRange]) {
        let range = self.rule.range;
        let Rewrite { left, right, commands, is_late, is_rigid, .. } = &self.rule.rewrite;
        let ellipses = |bracket: &Bracket| bracket.iter().map(|cell| cell.is_ellipsis).collect::<Vec<_>>();
        let flaw = |(index, bracket): (usize, &Bracket)| {
            let is_ellipsis = ellipses(bracket);
            let result = right.get(index).map(|result| (ellipses(result), brackets[left.len() + index]));
            Some(match result {
                Some((result, place)) if result.len() != is_ellipsis.len() => (
                    &RULE_SHAPE,
                    place,
                    format!(
                        "this bracket has {}, but its match before the arrow has {}",
                        count(result.len(), "cell"),
                        is_ellipsis.len()
                    ),
                ),
                _ if is_ellipsis[0] || is_ellipsis[is_ellipsis.len() - 1] => {
                    (&ELLIPSIS, brackets[index], "an ellipsis needs a cell on each side".to_owned())
                }
                _ if is_ellipsis.iter().filter(|&&ellipsis| ellipsis).count() > 2 => {
                    (&ELLIPSIS, brackets[index], "a bracket can have only two ellipses".to_owned())
                }
                Some((result, place)) if result != is_ellipsis => {
                    (&ELLIPSIS, place, "an ellipsis must stand in the same cell on both sides of the arrow".to_owned())
                }
                _ => return None,
            })
        };
        let flaw = if !self.is_sound {
            None
        } else if !self.has_arrow {
            Some((&RULE_SYNTAX, range, "a rule needs an arrow, `->`, between its brackets".to_owned()))
        } else if left.is_empty() {
            Some((&RULE_SYNTAX, range, "a rule needs a bracket before its arrow".to_owned()))
        } else if *is_late && *is_rigid {
            Some((&LATE_MOVEMENT, range, "a late rule moves nothing, so it cannot be rigid".to_owned()))
        } else if self.is_after_arrow && right.is_empty() && *commands == Commands::NONE {
            Some((&RULE_IGNORED, range, "the rule is ignored: nothing follows its arrow".to_owned()))
        } else if left.len() != right.len() && !(right.is_empty() && *commands != Commands::NONE) {
            let message = format!(
                "the rule is ignored: it has {} before its arrow and {} after",
                count(left.len(), "closed bracket"),
                right.len()
            );
            Some((&RULE_IGNORED, range, message))
        } else {
            left.iter().enumerate().find_map(flaw)
        };
        if let Some((lint, range, message)) = flaw {
            self.refuse(lint, range, message);
        }
    }
}

/// Advice for a word that is a common mistake in a rule.
fn advice_for_typo(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().as_str() {
        "=>" | "-" | "=" | "→" => "the arrow is `->`",
        ".." | "…" | "...." => "an ellipsis is three dots",
        "not" | "!" => "write `no`",
        "and" | "," | "&" => "objects in one cell just stand side by side",
        "late" | "rigid" => "it goes before the first bracket",
        other if other.starts_with("//") => "a comment goes in round brackets",
        other if other.starts_with(['>', '<', '^']) => "put a space after the movement",
        _ => return None,
    })
}
