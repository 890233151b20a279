//! Maps and messages.

use super::lines::{Line, Word, is_name_character, spaced_words, split, split_while};
use super::names::Name;
use super::official::{REFUSES, refused};
use super::{GRID_SHAPE, Parser, STRAY_BRACKET, STRAY_TEXT, UNKNOWN_TILE, forks};
use crate::base::words::{closest, list, quoted, thousands};
use crate::base::{Finding, Fix, Spanned, TextEdit, TextRange, Token};

/// The side of the largest square level. A narrower level may be longer.
pub const LARGEST_SIDE: usize = 256;
const MOST_CELLS: usize = LARGEST_SIDE * LARGEST_SIDE;
const LONGEST_SIDE: usize = 16_384;
const MOST_UNKNOWN_TILES: usize = 3;
const MOST_REPLACEMENTS: usize = 6;
const MESSAGE: &str = "message";

/// Where one level's rows are written.
pub struct Map {
    /// The range of the map, including the comments above it.
    pub range: TextRange,
    pub rows: Vec<TextRange>,
    /// The number of characters in its first row.
    width: usize,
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
            if let Some(tail) = line.tail() {
                let lost = TextRange::new(code.range.end, tail.range.end);
                let problem = "a row ends at its first `(`, so this is lost";
                if tail.value.chars().all(|character| character.is_whitespace() || self.is_tile(character)) {
                    self.report(&STRAY_TEXT, lost, problem);
                } else {
                    self.report(&STRAY_TEXT, lost, format!("{problem} {REFUSES}"));
                }
            }
        }
        self.last_entry_end = line.start + line.code.len();
    }

    fn message(&mut self, code: Word<'_>) {
        let (keyword, text) = split(code, MESSAGE.len());
        if text.range.start == keyword.range.end && text.value.starts_with(is_name_character) {
            self.warn(&STRAY_TEXT, keyword.range, "a space is missing after `message`");
        }
        self.check_text_start(text);
        self.check_message_length(text);
        self.mark(Token::Command, keyword);
        self.mark(Token::Text, text);
        self.syntax.messages.push(Spanned { value: text.value.to_owned(), range: code.range });
        self.is_in_map = false;
    }

    fn row(&mut self, row: Word<'_>) {
        let length = row.value.chars().count();
        if !std::mem::replace(&mut self.is_in_map, true) {
            // The line break before a map belongs to no level, so that a cursor is never in two levels.
            let range = TextRange::empty((self.last_entry_end + 1).min(row.range.start));
            self.syntax.maps.push(Map { range, rows: Vec::new(), width: length, is_broken: false });
        }
        let width = self.syntax.maps.last().map_or(length, |map| map.width);
        let mut findings = self.unknown_tiles(row, width);
        if findings.is_empty() {
            self.check_official_reading(row);
        }
        if row.value.contains(' ') {
            self.note_fork(split_while(row, is_name_character).0, forks::LEVEL_COMMANDS, "command");
        }
        // Keep only the first findings, or a line of prose would get one for each of its letters.
        findings.truncate(if row.value.contains(' ') { 1 } else { MOST_UNKNOWN_TILES });
        let map = self.syntax.maps.last_mut().expect("a map has just been opened");
        let is_large = (map.rows.len() + 1) * width > MOST_CELLS || length.max(map.rows.len() + 1) > LONGEST_SIDE;
        if is_large && !map.is_broken {
            let [cells, side] = [MOST_CELLS, LONGEST_SIDE].map(|limit| thousands(limit as u64));
            let message = format!(
                "the level is over the limit of {cells} cells ({LARGEST_SIDE} by {LARGEST_SIDE}), or {side} on a side"
            );
            findings.push(Finding::new(&GRID_SHAPE, row.range, message));
        }
        map.is_broken |= !findings.is_empty();
        map.range.end = row.range.end;
        map.rows.push(row.range);
        findings.into_iter().for_each(|finding| self.add(finding));
    }

    fn is_tile(&self, character: char) -> bool {
        let names = &self.syntax.names;
        names.index_of_character(character).is_some_and(|index| !names.all[index].meaning.is_property())
    }

    /// Warns of what the official compiler reads otherwise in a row that has no errors here. It turns the row into
    /// lower case, and takes each UTF-16 unit for a cell.
    fn check_official_reading(&mut self, row: Word<'_>) {
        if let Some(at) = row.value.find(')').filter(|_| !self.is_tile(')')) {
            self.warn(&STRAY_TEXT, TextRange::sized(row.range.start + at, 1), STRAY_BRACKET);
        }
        if row.value.is_ascii() {
            return;
        }
        let lower = row.value.to_lowercase();
        let mut lower = lower.chars();
        for (at, character) in row.value.char_indices() {
            let alone = character.to_lowercase();
            let problem = match lower.nth(alone.len() - 1) {
                _ if character.len_utf16() > 1 || alone.len() > 1 => "counts as two characters in JavaScript",
                Some('ς') if character == 'Σ' && !self.is_tile('ς') => {
                    "becomes `ς` after a letter, which is no tile"
                }
                _ => continue,
            };
            if self.misread_tiles.insert(character) {
                let range = TextRange::sized(row.range.start + at, character.len_utf8());
                let finding = refused(range, format!("{} {problem}, so a level needs another", quoted(character)));
                let names = &self.syntax.names;
                let definition = names.index_of_character(character).map(|index| names.all[index].range);
                self.add(finding.related(definition, "its definition"));
            }
        }
    }

    /// One finding for each of the first few bad characters, where it first stands. A row is cut off after `width`
    /// cells, and from there on a space or a `)` does no harm.
    fn unknown_tiles(&self, row: Word<'_>, width: usize) -> Vec<Finding> {
        let names = &self.syntax.names;
        let mut findings = Vec::new();
        let mut seen = Vec::new();
        for (column, (at, character)) in row.value.char_indices().take(LONGEST_SIDE).enumerate() {
            let problem = match names.index_of_character(character) {
                Some(index) if !names.all[index].meaning.is_property() => continue,
                _ if column >= width && (character == ')' || character.is_whitespace()) => continue,
                _ if seen.contains(&character) => continue,
                _ if seen.len() == MOST_UNKNOWN_TILES => break,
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
