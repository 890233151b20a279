//! Reads a game's text, line by line. A bad line is reported, and the rest is still read.

mod cell_checks;
pub mod errors;
pub mod file;
mod forks;
pub mod intent;
pub mod keywords;
mod layers;
mod legend;
pub mod level;
mod levels;
mod lines;
pub mod names;
mod objects;
pub mod official;
pub mod palette;
pub mod pattern;
mod prelude;
pub mod rewrites;
mod rule_reader;
mod screen;
pub mod sokoban;
mod sounds;
mod win;

use std::collections::{HashMap, HashSet};

pub use self::intent::key_and_value;
pub use self::levels::{LARGEST_SIDE, Map, Message};
pub use self::lines::is_name_character;
pub use self::prelude::Prelude;
pub use self::rewrites::WrittenRule;
pub use self::win::{Condition, Quantifier};

use self::errors::*;
use self::lines::{Comments, Line, Word, split_while};
use self::names::{Meaning, Name, Names};
use self::official::{refused, warned};
use self::rewrites::KnownRules;
use crate::base::words::{closest, count, list, quoted, thousands};
use crate::base::{Finding, Lint, Source, Spanned, TextEdit, TextRange, Token};

#[derive(Default)]
pub struct Syntax {
    pub sections: Vec<Spanned<Section>>,
    pub prelude: Prelude,
    pub names: Names,
    /// The range of each collision layer's line.
    pub layers: Vec<TextRange>,
    /// The sound effects that are defined, in lower case.
    sounds: Vec<String>,
    pub rules: Vec<WrittenRule>,
    /// The indices of the rules between each `startloop` and its `endloop`.
    pub loops: Vec<std::ops::Range<usize>>,
    pub conditions: Vec<Condition>,
    /// Where each of the conditions is written.
    pub condition_ranges: Vec<TextRange>,
    pub maps: Vec<Map>,
    pub messages: Vec<Message>,
    pub comments: Vec<TextRange>,
    pub has_unclosed_comment: bool,
    /// The uses and tokens outside [`Self::rules`]. Each rule keeps its own, so that an edit need not copy them.
    uses: Vec<Spanned<usize>>,
    tokens: Vec<Spanned<Token>>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    #[default]
    Prelude,
    Objects,
    Legend,
    Sounds,
    Layers,
    Rules,
    Conditions,
    Levels,
}

impl Section {
    pub const HEADED: [Self; 7] =
        [Self::Objects, Self::Legend, Self::Sounds, Self::Layers, Self::Rules, Self::Conditions, Self::Levels];

    pub fn name(self) -> &'static str {
        ["prelude", "OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::HEADED.into_iter().find(|section| section.name().eq_ignore_ascii_case(word))
    }
}

impl Syntax {
    /// Parses a game. Rules that are unchanged from an earlier version of it are reused, not parsed again.
    pub fn parse(source: &Source, earlier: Option<&Self>) -> Self {
        let mut parser = Parser { newline: source.newline().to_owned(), ..Parser::default() };
        let mut comments = Comments::default();
        let mut known_rules = KnownRules::new();
        for number in 0..source.line_count() {
            let section = parser.section;
            let starts_message = |code: &str| match section {
                Section::Rules => rewrites::message_start(code).is_some(),
                Section::Levels => levels::is_message(code.trim_start()),
                _ => false,
            };
            parser.line(comments.strip(source.line_start(number), source.line(number), starts_message), &known_rules);
            if let Some(earlier) = earlier
                && parser.section == Section::Rules
                && section != Section::Rules
            {
                known_rules = parser.reusable_rules(earlier);
            }
        }
        parser.finish(source, comments.unclosed());
        Self { has_unclosed_comment: comments.unclosed().is_some(), comments: comments.closed, ..parser.syntax }
    }

    /// Each place outside the levels that uses a name, with the name's index. They are not in the order of the text.
    pub fn uses(&self) -> impl Iterator<Item = Spanned<usize>> {
        self.uses.iter().copied().chain(self.rules.iter().flat_map(WrittenRule::uses))
    }

    /// Keywords, numbers and free text. They are not in the order of the text.
    pub fn tokens(&self) -> impl Iterator<Item = Spanned<Token>> {
        self.tokens.iter().copied().chain(self.rules.iter().flat_map(WrittenRule::tokens))
    }

    pub fn section_at(&self, offset: usize) -> Section {
        self.sections
            .iter()
            .rfind(|header| header.range.start <= offset)
            .map_or(Section::Prelude, |header| header.value)
    }

    /// Where a line ends. If a comment runs on past it, this is the end of the line on which that closes.
    pub fn end_of_line(&self, source: &Source, line: usize) -> usize {
        let mut end = source.line_range(line).end;
        for comment in &self.comments[self.comments.partition_point(|comment| comment.end <= end)..] {
            if comment.start >= end {
                break;
            }
            end = source.rest_of_line(comment.end).end;
        }
        end
    }

    /// The numbers of the rules in the `+` group of a rule.
    pub fn group_of(&self, rule: usize) -> std::ops::Range<usize> {
        let first = self.rules[rule].group;
        first..self.rules.partition_point(|other| other.group <= first)
    }

    pub fn header(&self, section: Section) -> Option<TextRange> {
        self.sections.iter().find(|header| header.value == section).map(|header| header.range)
    }
}

const MOST_OBJECTS: usize = 10_000;
const MOST_LAYERS: usize = 1_000;
const MOST_LEVELS: usize = 10_000;
/// The limit on all uses of names together, where each use counts as many objects as the name stands for.
const MOST_MEMBERS_USED: usize = 10_000_000;

const STRAY_BRACKET: &str = "this `)` closes no comment";

#[derive(Default)]
struct Parser {
    syntax: Syntax,
    section: Section,
    next_part: objects::NextPart,
    ranks: usize,
    members_used: usize,
    /// How many findings there have been, including those that were not kept.
    report_count: usize,
    open_loop: Option<Spanned<usize>>,
    /// Whether the next row belongs to the last map.
    is_in_map: bool,
    /// Where the last header, map or message ended.
    last_entry_end: usize,
    /// The characters of levels that the official compiler cannot read, and that have been reported.
    misread_tiles: HashSet<char>,
    /// The file's line break, for fixes.
    newline: String,
    fork: Option<Finding>,
    counts_by_lint: HashMap<&'static str, usize>,
}

impl Parser {
    fn line(&mut self, mut line: Line, known_rules: &KnownRules<'_>) {
        if line.is_blank {
            (self.next_part, self.is_in_map) = (objects::NextPart::Name, false);
        }
        self.drop_stray_brackets(&mut line);
        let code = line.whole();
        if code.value.is_empty() || self.underline(code) || self.header(code) {
            return;
        }
        let is_rule = || code.value.split_once("->").is_some_and(|(before, _)| before.trim_end().ends_with(']'));
        match self.section {
            Section::Legend | Section::Sounds | Section::Layers | Section::Conditions if is_rule() => {
                let message = format!("this is a rule, so it belongs under RULES, not {}", self.section.name());
                self.report(&SECTION, code.range, message);
            }
            Section::Prelude => self.prelude(&line),
            Section::Objects => self.object(code),
            Section::Legend => self.legend(code),
            Section::Sounds => self.sound(code),
            Section::Layers => self.layer(code),
            Section::Rules => self.rule(&line, known_rules),
            Section::Conditions => self.condition(&line),
            Section::Levels => self.level(&line),
        }
    }

    fn drop_stray_brackets(&mut self, line: &mut Line) {
        let is_text =
            matches!(self.section, Section::Prelude | Section::Levels) && !line.whole().value.starts_with(')');
        let end = if is_text || !line.code.contains(')') {
            0
        } else {
            rewrites::message_start(&line.code).unwrap_or(line.code.len())
        };
        if let Some(at) = line.code[..end].find(')') {
            let (range, code) = (TextRange::sized(line.start + at, 1), line.whole());
            let finding = if code.value == ")" {
                warned(&STRAY_TEXT, range, STRAY_BRACKET)
            } else if self.section == Section::Rules && range.start > code.range.start {
                Finding::new(&STRAY_TEXT, range, format!("{STRAY_BRACKET} {}", official::REFUSES))
            } else {
                let outcome = "the official compiler warns, and refuses the game if it then misreads the line";
                Finding::new(&STRAY_TEXT, range, format!("{STRAY_BRACKET} ({outcome})"))
            };
            self.add(finding.fix("Remove it", [TextEdit::replace(range, "")]));
            line.code = line.code[..end].replace(')', " ") + &line.code[end..];
        }
    }

    /// Reports a `)` that starts a message or an option's value. Further on in such a text, it is ordinary.
    fn check_text_start(&mut self, text: Word<'_>) {
        if text.value.starts_with(')') {
            self.warn(&STRAY_TEXT, TextRange::sized(text.range.start, 1), STRAY_BRACKET);
        }
    }

    /// Returns whether a line is a row of equals signs, which is only decoration.
    fn underline(&mut self, code: Word<'_>) -> bool {
        let (signs, rest) = split_while(code, |character| character == '=');
        if signs.value.is_empty() || (self.section == Section::Levels && !rest.value.is_empty()) {
            return false;
        }
        if !rest.value.is_empty() {
            self.report(&SECTION, rest.range, "only a comment may follow a row of `=`");
        }
        if self.syntax.maps.is_empty() {
            self.last_entry_end = code.range.end;
        }
        true
    }

    fn header(&mut self, code: Word<'_>) -> bool {
        let (word, rest) = split_while(code, is_name_character);
        if rest.value.is_empty() && self.section < Section::Levels && self.next_part == objects::NextPart::Name {
            self.note_fork(word, forks::SECTIONS, "section");
        }
        let (section, word, rest) = match (Section::named(word.value), self.mistyped_header(code)) {
            _ if self.section == Section::Levels => return false,
            (Some(section), _) => (section, word, rest),
            (None, Some(section)) => {
                self.report_unknown(&SECTION, code, "section", [section.name()].into_iter());
                (section, code, lines::split(code, code.value.len()).1)
            }
            (None, None) => return false,
        };
        let name = section.name();
        let before = (section as usize).checked_sub(2).map(|index| Section::HEADED[index]);
        if self.syntax.header(section).is_some() {
            self.report(&SECTION, word.range, format!("there is already a {name} section"));
        } else if let Some(before) = before.filter(|&before| self.syntax.header(before).is_none()) {
            let message = format!("{name} must come after {}, which is needed even if it is empty", before.name());
            self.report(&SECTION, word.range, message);
        }
        if !rest.value.is_empty() {
            self.report(&SECTION, rest.range, format!("only a comment may follow {name}"));
        }
        self.syntax.sections.push(Spanned { value: section, range: word.range });
        self.mark(Token::Keyword, word);
        (self.section, self.last_entry_end) = (section, code.range.end);
        true
    }

    /// Returns the next section if a line is a misspelling of its header and can be nothing else. That is never so in
    /// `OBJECTS`, where any word is a name.
    fn mistyped_header(&self, code: Word<'_>) -> Option<Section> {
        if self.section == Section::Objects {
            return None;
        }
        let next = *Section::HEADED.get(self.section as usize)?;
        let is_word = code.value.chars().all(|character| character.is_ascii_alphabetic() || " _".contains(character));
        let is_near = || strsim::osa_distance(&code.value.to_uppercase(), next.name()) <= 2;
        (is_word && code.value.len() < 20 && is_near() && self.syntax.names.get(code.value).is_none()).then_some(next)
    }

    fn finish(&mut self, source: &Source, unclosed_comment: Option<TextRange>) {
        let top = source.line_range(0);
        self.check_heading_length();
        self.finish_objects();
        self.finish_layers(self.syntax.header(Section::Objects).unwrap_or(top));
        self.finish_rules();
        self.check_sizes();
        let is_empty = self.syntax.maps.is_empty() && self.syntax.messages.is_empty();
        if let Some(bracket) = unclosed_comment {
            let lint = if is_empty { &NO_LEVELS } else { &STRAY_TEXT };
            self.report(lint, bracket, "this comment is never closed, so it hides the rest of the file");
        } else if is_empty {
            let missing = Section::HEADED.into_iter().filter(|&section| self.syntax.header(section).is_none());
            let message = match list(missing.map(Section::name), "and") {
                missing if missing.is_empty() => "the game has no level".to_owned(),
                missing => format!("the game has no level, and lacks {missing}"),
            };
            self.report(&NO_LEVELS, self.syntax.sections.last().map_or(top, |header| header.range), message);
        }
        // A fork's syntax causes many errors, so they are replaced by the one finding that names the cause.
        if let Some(fork) = self.fork.take()
            && self.syntax.findings.iter().any(Finding::is_load_error)
        {
            self.syntax.findings = vec![fork];
        }
    }

    /// Reports too many objects, layers or levels. The engine's memory grows with each, times the cells of a level.
    fn check_sizes(&mut self) {
        let Syntax { names, layers, maps, .. } = &mut self.syntax;
        let excesses = [
            (names.objects.get(MOST_OBJECTS).map(|object| object.name_range), MOST_OBJECTS, "object"),
            (layers.get(MOST_LAYERS).copied(), MOST_LAYERS, "layer"),
            (maps.get(MOST_LEVELS).map(|map| map.rows[0]), MOST_LEVELS, "level"),
        ];
        maps.truncate(MOST_LEVELS);
        for (range, limit, noun) in excesses {
            range.inspect(|&range| {
                self.report(&GAME_LIMIT, range, format!("the game passes the limit of {} here", count(limit, noun)))
            });
        }
    }

    fn report(&mut self, lint: &'static Lint, range: TextRange, message: impl Into<String>) {
        self.add(Finding::new(lint, range, message));
    }

    /// Reports something that the official compiler only warns of.
    fn warn(&mut self, lint: &'static Lint, range: TextRange, problem: impl std::fmt::Display) {
        self.add(warned(lint, range, problem));
    }

    fn add(&mut self, finding: Finding) {
        self.report_count += 1;
        let count = self.counts_by_lint.entry(finding.lint.id).or_default();
        *count += 1;
        // One more than the limit is kept, which lets the report say that there are more.
        if *count <= Finding::MOST_OF_A_LINT + 1 {
            self.syntax.findings.push(finding);
        }
    }

    /// Reports a word that is none of those known, with the nearest of them as its fix.
    fn report_unknown<'a>(
        &mut self,
        lint: &'static Lint,
        word: Word<'_>,
        noun: &str,
        known: impl Iterator<Item = &'a str>,
    ) {
        let finding = self.unknown(lint, word, noun, known);
        self.add(finding);
    }

    fn unknown<'a>(
        &self,
        lint: &'static Lint,
        word: Word<'_>,
        noun: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Finding {
        let message = format!("{} is no {noun}", quoted(word.value));
        let is_shown = self.counts_by_lint.get(lint.id).is_none_or(|&count| count < Finding::MOST_OF_A_LINT);
        match closest(word.value, known.filter(|known| known.len() > 1).take_while(|_| is_shown)) {
            Some(meant) => Finding::new(lint, word.range, format!("{message}; did you mean {}?", quoted(meant)))
                .fix(format!("Change it to {meant}"), [TextEdit::replace(word.range, meant)]),
            None => Finding::new(lint, word.range, message),
        }
    }

    fn mark(&mut self, token: Token, word: Word<'_>) {
        self.syntax.tokens.push(token.at(word.range));
    }

    /// Looks up a name and records its use, or reports that it is unknown.
    fn resolve(&mut self, word: Word<'_>) -> Option<Meaning> {
        let Some(index) = self.syntax.names.index_of(word.value) else {
            let known = self.syntax.names.all.iter().map(|name| name.text.as_str());
            self.add(self.unknown(&UNKNOWN_NAME, word, "object or legend entry", known));
            return None;
        };
        self.syntax.uses.push(Spanned { value: index, range: word.range });
        if self.section != Section::Rules
            && let Some(finding) = official::check_letters(word)
        {
            self.add(finding);
        }
        let meaning = self.syntax.names.all[index].meaning.clone();
        let was_within = self.members_used <= MOST_MEMBERS_USED;
        self.members_used += meaning.members().len();
        if was_within && self.members_used > MOST_MEMBERS_USED {
            let limit = thousands(MOST_MEMBERS_USED as u64);
            self.report(
                &GAME_LIMIT,
                word.range,
                format!("the names that the game uses expand past the limit of {limit} objects here"),
            );
        }
        was_within.then_some(meaning)
    }

    /// Defines a name, or reports that it is taken. Returns whether it was free.
    fn define(&mut self, word: Word<'_>, meaning: Meaning) -> bool {
        if let Some(first) = self.syntax.names.get(word.value) {
            let finding =
                Finding::new(&DUPLICATE_NAME, word.range, format!("{} is defined already", quoted(word.value)));
            self.add(finding.related([first.range], "the first definition"));
            return false;
        }
        if keywords::is_reserved(word.value) {
            let problem = format!("{} is a keyword, so a rule cannot use it as a name", quoted(word.value));
            // This is the one keyword that the official compiler does not warn of.
            if word.value.eq_ignore_ascii_case("orthogonal") {
                self.report(&KEYWORD_NAME, word.range, problem);
            } else {
                self.warn(&KEYWORD_NAME, word.range, problem);
            }
        } else if ["constructor", "__proto__"].iter().any(|taken| taken.eq_ignore_ascii_case(word.value)) {
            self.add(refused(word.range, format!("JavaScript already uses the name {}", quoted(word.value))));
        }
        self.syntax.names.add(Name { text: word.value.to_owned(), range: word.range, meaning });
        true
    }
}
