//! Reads a script. A bad rule is reported, and reading goes on at the next.

use std::collections::VecDeque;

use super::lower::{Cell, Prefix, Term, lower};
use super::script::{Script, Statement};
use super::words::{self, Word};
use super::{TRANSFORM_LIMIT, TRANSFORM_NAME, TRANSFORM_SYNTAX};
use crate::base::words::{closest, list, quoted, thousands};
use crate::base::{Dir, Finding, Spanned, TextEdit, TextRange, Token};
use crate::model::{ObjectGroup, Quantifier, Vocabulary};

const MOST_DRAWS: usize = 10_000;
/// The most cells on one side of a rule.
const MOST_CELLS: usize = 256;

#[derive(Default)]
pub struct ParsedScript {
    pub script: Script,
    /// The game's vocabulary, with the script's own properties added. It is `None` if there is no level to check names
    /// against.
    pub vocabulary: Option<Vocabulary>,
    pub findings: Vec<Finding>,
    pub comments: Vec<TextRange>,
    /// Every word that was understood.
    pub words: Vec<(Word, Token)>,
    /// The names that the script defines.
    pub properties: Vec<Word>,
}

type Read<T> = Result<T, Box<Finding>>;

struct Reader {
    /// The words that have not been read yet.
    words: VecDeque<Word>,
    /// The range of the last word that was taken.
    last: TextRange,
    parsed: ParsedScript,
}

impl ParsedScript {
    pub fn new(characters: &[(char, TextRange)], vocabulary: Option<Vocabulary>) -> Self {
        let lexed = words::lex(characters);
        let unclosed = lexed.unclosed.map(|bracket| *syntax_error(bracket, "this comment is never closed"));
        let parsed =
            Self { vocabulary, comments: lexed.comments, findings: Vec::from_iter(unclosed), ..Self::default() };
        let mut reader = Reader { words: lexed.words.into(), last: TextRange::default(), parsed };
        while reader.parsed.findings.len() <= Finding::MOST_OF_A_LINT
            && let Some(start) = reader.words.front().map(|word| word.range)
        {
            if let Err(finding) = reader.statement() {
                reader.parsed.findings.push(*finding);
                reader.recover(start);
            }
        }
        reader.parsed
    }

    pub fn of_text(text: &str, vocabulary: Option<Vocabulary>) -> Self {
        Self::new(&words::characters(text), vocabulary)
    }

    pub fn error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_load_error())
    }
}

fn syntax_error(range: TextRange, message: impl Into<String>) -> Box<Finding> {
    Box::new(Finding::new(&TRANSFORM_SYNTAX, range, message))
}

impl Reader {
    fn take_if(&mut self, fits: impl Fn(&str) -> bool) -> Option<Word> {
        let word = self.words.front().is_some_and(|word| fits(&word.value)).then(|| self.words.pop_front())??;
        self.last = word.range;
        Some(word)
    }

    fn take_symbol(&mut self, symbol: &str) -> bool {
        self.take_if(|word| word == symbol).is_some()
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let word = self.take_if(|word| word.eq_ignore_ascii_case(keyword));
        word.map(|word| self.parsed.words.push((word, Token::Keyword))).is_some()
    }

    fn after_next(&self) -> &str {
        self.words.get(1).map_or("", |word| &word.value)
    }

    fn expected(&mut self, what: &str) -> Box<Finding> {
        match self.words.front() {
            Some(word)
                if ["again", "cancel", "checkpoint", "message", "restart", "win"]
                    .contains(&word.value.to_lowercase().as_str()) =>
            {
                syntax_error(word.range, "transform rules have no commands")
            }
            Some(word) => syntax_error(word.range, format!("{what} must stand here, not {}", quoted(&word.value))),
            None => syntax_error(self.last, format!("{what} must follow")),
        }
    }

    /// Skips to what looks like the start of another statement.
    fn recover(&mut self, start: TextRange) {
        let is_stuck = self.words.front().is_some_and(|word| word.range == start);
        self.take_if(|_| is_stuck);
        while self.after_next() != "="
            && self.take_if(|word| !["choose", "or", "option"].contains(&word.to_lowercase().as_str())).is_some()
        {
        }
    }

    fn statement(&mut self) -> Read<()> {
        if self.after_next() == "=" {
            return self.property();
        }
        let joint = self.keyword("or").then_some(self.last);
        if joint.is_none() {
            let draws = if self.keyword("choose") { Some(self.draws()?) } else { None };
            self.parsed.script.statements.push(Statement { draws, rules: Vec::new() });
        }
        let probability = if self.keyword("option") { self.probability()? } else { 1.0 };
        let directions = self.directions();
        let left = self.brackets(usize::MAX)?;
        if !self.take_symbol("->") {
            return Err(self.expected("`->`"));
        }
        let right = self.brackets(left.len())?;
        if right.len() < left.len() {
            return Err(self.expected("a bracket for each one before the arrow"));
        }
        let ParsedScript { script, vocabulary, findings, .. } = &mut self.parsed;
        let Some(statement) = script.statements.last_mut().filter(|above| joint.is_none() || above.draws.is_some())
        else {
            return Err(syntax_error(
                joint.unwrap_or_default(),
                "`or` adds to the `choose` above it, and there is none",
            ));
        };
        match lower(&left, &right, &directions, probability, vocabulary.as_ref()) {
            Ok((rules, warning)) => {
                statement.rules.extend(rules);
                findings.extend(warning);
            }
            Err(finding) => findings.push(*finding),
        }
        Ok(())
    }

    fn number<T: std::str::FromStr>(&mut self, what: &str, fits: impl Fn(&T) -> bool) -> Read<T> {
        let word = self.take_if(|word| word.parse().is_ok_and(|number| fits(&number)));
        let (number, word) =
            word.and_then(|word| Some((word.value.parse().ok()?, word))).ok_or_else(|| self.expected(what))?;
        self.parsed.words.push((word, Token::Number));
        Ok(number)
    }

    fn draws(&mut self) -> Read<usize> {
        let draws: f64 = self.number("a whole number", |number: &f64| *number >= 0.0 && number.fract() == 0.0)?;
        if draws > MOST_DRAWS as f64 {
            let message = format!("`choose` is over the limit of {} draws", thousands(MOST_DRAWS as u64));
            self.parsed.findings.push(Finding::new(&TRANSFORM_LIMIT, self.last, message));
        }
        Ok(draws as usize)
    }

    fn probability(&mut self) -> Read<f64> {
        self.number("a probability from 0 to 1", |number| (0.0..=1.0).contains(number))
    }

    fn directions(&mut self) -> Vec<Dir> {
        let mut directions = Vec::new();
        while let Some(named) =
            self.words.front().map(|word| Dir::named(&word.value).collect::<Vec<_>>()).filter(|named| !named.is_empty())
        {
            directions.extend(named);
            let word = self.take_if(|_| true);
            self.parsed.words.extend(word.map(|word| (word, Token::Keyword)));
        }
        if directions.is_empty() { Dir::ALL.into() } else { directions }
    }

    fn brackets(&mut self, most: usize) -> Read<Vec<Spanned<Vec<Cell>>>> {
        let mut brackets = Vec::new();
        let mut total = 0;
        while brackets.len() < most && self.take_symbol("[") {
            let start = self.last;
            let mut cells = vec![self.cell()?];
            while self.take_symbol("|") {
                cells.push(self.cell()?);
            }
            if !self.take_symbol("]") {
                return Err(self.expected("`]`"));
            }
            total += cells.len();
            if total > MOST_CELLS {
                return Err(Box::new(Finding::new(
                    &TRANSFORM_LIMIT,
                    start,
                    format!("the rule is over the limit of {MOST_CELLS} cells"),
                )));
            }
            brackets.push(Spanned { value: cells, range: start.cover(self.last) });
        }
        if brackets.is_empty() { Err(self.expected("a bracket, such as `[ Wall ]`,")) } else { Ok(brackets) }
    }

    fn cell(&mut self) -> Read<Cell> {
        let mut cell = Cell { is_ellipsis: self.keyword("..."), terms: Vec::new() };
        while !cell.is_ellipsis
            && self.words.front().is_some_and(|word| !["|", "]", "[", "->"].contains(&word.value.as_str()))
        {
            let prefix =
                [("no", Prefix::No), ("random", Prefix::Random)].into_iter().find(|(word, _)| self.keyword(word));
            let group = self.group()?;
            cell.terms.push(Term { prefix: prefix.map(|(_, prefix)| prefix), group, range: self.last });
        }
        Ok(cell)
    }

    fn name(&mut self) -> Read<Word> {
        let is_movement =
            |word: &str| [">", "<", "^", "v", "moving", "stationary", "action"].contains(&word.to_lowercase().as_str());
        let is_known = |word: &str| self.parsed.vocabulary.as_ref().is_some_and(|known| known.get(word).is_some());
        if let Some(word) = self.words.front().filter(|word| is_movement(&word.value) && !is_known(&word.value)) {
            return Err(syntax_error(
                word.range,
                "transform rules have no movements; write the object in its new cell",
            ));
        }
        let name =
            self.take_if(|word| words::meaning(word).is_none() && !["[", "]", "|", "->", "=", ")"].contains(&word));
        let name = name.ok_or_else(|| self.expected("an object's name"))?;
        self.parsed.words.push((name.clone(), Token::Object));
        Ok(name)
    }

    /// Reads a name and looks up its group. An unknown name is reported, and gives a group with no members.
    fn group(&mut self) -> Read<ObjectGroup> {
        let Spanned { value: name, range } = self.name()?;
        let ParsedScript { vocabulary, findings, .. } = &mut self.parsed;
        let Some(vocabulary) = vocabulary else { return Ok(ObjectGroup::new(&name, [], "")) };
        Ok(vocabulary.get(&name).cloned().unwrap_or_else(|| {
            let message = format!("this game has no object called {}", quoted(&name));
            findings.push(
                match closest(
                    &name,
                    vocabulary.groups.iter().map(|group| group.name.as_str()).filter(|known| known.len() > 1),
                ) {
                    Some(meant) => {
                        Finding::new(&TRANSFORM_NAME, range, format!("{message}; did you mean {}?", quoted(meant)))
                            .fix(format!("Change it to {meant}"), [TextEdit::replace(range, meant)])
                    }
                    None => Finding::new(&TRANSFORM_NAME, range, message),
                }
                .detail("name", name.as_str()),
            );
            ObjectGroup::new(&name, [], "")
        }))
    }

    fn property(&mut self) -> Read<()> {
        let name = self.name()?;
        self.take_symbol("=");
        let mut parts = Vec::new();
        loop {
            let part = self.group()?;
            if part.quantifier != Quantifier::Any {
                return Err(syntax_error(
                    self.last,
                    format!("{} is not one object, so a property cannot use it", quoted(&part.name)),
                ));
            }
            parts.push(part);
            // Before a bracket or a keyword, `or` starts a rule.
            if self.after_next() == "[" || words::meaning(self.after_next()).is_some() || !self.keyword("or") {
                break;
            }
        }
        let mut members: Vec<_> = parts.iter().flat_map(|part| part.members.iter().copied()).collect();
        members.sort_unstable();
        members.dedup();
        let group =
            ObjectGroup::new(&name.value, members, format!("{}.", list(parts.iter().map(|part| &part.name), "or")));
        self.parsed.vocabulary.iter_mut().for_each(|vocabulary| vocabulary.groups.push(group.clone()));
        self.parsed.properties.push(name);
        Ok(())
    }
}
