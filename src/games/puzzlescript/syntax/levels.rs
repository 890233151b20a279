//! Maps and messages.

use super::lines::{Line, Word, is_name_character, spaced_words, split, split_while};
use super::names::Name;
use super::{GRID_SHAPE, LONG_MESSAGE, Parser, STRAY_TEXT, UNKNOWN_TILE, forks};
use crate::base::words::{closest, list, quoted};
use crate::base::{Finding, Fix, Spanned, TextEdit, TextRange, Token};

pub const LARGEST_SIDE: usize = 256;
const MOST_REPLACEMENTS: usize = 6;
const MESSAGE: &str = "message";
/// The official player shows 12 lines of 34 characters.
const LONGEST_MESSAGE: usize = 12 * 34;

/// Where one level's rows are written.
pub struct Map {
    /// The range of the map, including the comments above it.
    pub range: TextRange,
    pub rows: Vec<TextRange>,
    /// Whether the map has an unknown character, or is too large.
    pub is_broken: bool,
}

pub type Message = Spanned<String>;

pub fn is_message(code: &str) -> bool {
    code.get(..MESSAGE.len()).is_some_and(|start| start.eq_ignore_ascii_case(MESSAGE))
}

impl Parser {
    pub(super) fn level(&mut self, line: &Line) {
        let code = line.head();
        if is_message(code.value) {
            self.message(code);
        } else if let Some(word) =
            spaced_words(code).next().filter(|word| *word != code && closest(word.value, [MESSAGE]).is_some())
        {
            self.report_unknown(&UNKNOWN_TILE, word, "keyword", [MESSAGE].into_iter());
        } else {
            self.row(code);
            if line.whole().range.end > code.range.end {
                let lost = TextRange::new(code.range.end, line.whole().range.end);
                self.report(&STRAY_TEXT, lost, "a row ends at its first `(`, so this is lost");
            }
        }
        self.last_entry_end = line.start + line.code.len();
    }

    fn message(&mut self, code: Word<'_>) {
        let (keyword, text) = split(code, MESSAGE.len());
        if text.range.start == keyword.range.end && text.value.starts_with(is_name_character) {
            self.report(&STRAY_TEXT, keyword.range, "a space is missing after `message`");
        }
        if text.value.chars().count() > LONGEST_MESSAGE {
            self.report(&LONG_MESSAGE, text.range, "this message is too long for the screen");
        }
        self.mark(Token::Command, keyword);
        self.mark(Token::Text, text);
        self.syntax.messages.push(Spanned { value: text.value.to_owned(), range: code.range });
        self.is_in_map = false;
    }

    fn row(&mut self, row: Word<'_>) {
        if !std::mem::replace(&mut self.is_in_map, true) {
            // The line break before a map belongs to no level, so that a cursor is never in two levels.
            let range = TextRange::empty((self.last_entry_end + 1).min(row.range.start));
            self.syntax.maps.push(Map { range, rows: Vec::new(), is_broken: false });
        }
        let mut findings = self.unknown_tiles(row);
        if row.value.contains(' ') {
            self.note_fork(split_while(row, is_name_character).0, forks::LEVEL_COMMANDS, "command");
        }
        // Keep only the first findings, or a line of prose would get one for each of its letters.
        findings.truncate(if row.value.contains(' ') { 1 } else { 3 });
        let map = self.syntax.maps.last_mut().expect("a map has just been opened");
        let is_large = map.rows.len() >= LARGEST_SIDE || row.value.chars().count() > LARGEST_SIDE;
        if is_large && !map.is_broken {
            findings.push(Finding::new(
                &GRID_SHAPE,
                row.range,
                format!("the level is over the limit of {LARGEST_SIDE} cells a side"),
            ));
        }
        map.is_broken |= !findings.is_empty();
        map.range.end = row.range.end;
        map.rows.push(row.range);
        findings.into_iter().for_each(|finding| self.add(finding));
    }

    /// One finding for each bad character, where it first stands.
    fn unknown_tiles(&self, row: Word<'_>) -> Vec<Finding> {
        let names = &self.syntax.names;
        let mut findings = Vec::new();
        let mut seen = Vec::new();
        for (at, character) in row.value.char_indices().take(LARGEST_SIDE) {
            let problem = match names.index_of_character(character) {
                Some(index) if !names.all[index].meaning.is_property() => continue,
                _ if seen.contains(&character) => continue,
                Some(_) => {
                    format!("{} is defined with `or`, so it does not say which object stands here", quoted(character))
                }
                None if character.is_whitespace() => {
                    "a row cannot hold a space; write the background's character".to_owned()
                }
                None => format!("{} is not in the legend", quoted(character)),
            };
            seen.push(character);
            let range = TextRange::sized(row.range.start + at, character.len_utf8());
            let replace = |(known, name): (char, &Name)| {
                let meaning = list(names.spell(name.meaning.members()), "and");
                Fix::new(format!("Change it to {}, {meaning}", quoted(known)), [TextEdit::replace(range, known)])
            };
            findings.push(
                Finding::new(&UNKNOWN_TILE, range, problem)
                    .fixes(names.characters().take(MOST_REPLACEMENTS).map(replace)),
            );
        }
        findings
    }
}
