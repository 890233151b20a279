//! The text around the boards of a collection: titles, credits, remarks and moves.

use super::run_length;
use crate::model::EXPORT_MARK;

/// The line that ends a block of free text, which `Comment:` opens.
pub const COMMENT_END: &str = "Comment-End:";
const LONGEST_TITLE: usize = 120;
/// A longer line that has only the letters of moves is never taken for a word.
const LONGEST_WORD: usize = 8;

/// A line that is not part of a board.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    /// From 1.
    pub number: usize,
    /// Without its comment sign. It is empty for a line that parts two paragraphs.
    pub text: &'a str,
    /// Whether it stands in a comment block, where nothing has a meaning.
    pub is_free: bool,
}

impl<'a> TextLine<'a> {
    /// Absent for a line that only tells of the file's format, or of the program that wrote it.
    pub fn new(number: usize, line: &'a str) -> Option<Self> {
        let text = line.trim().trim_start_matches(';').trim_start();
        (!text.starts_with("::") && !text.starts_with(EXPORT_MARK)).then_some(Self { number, text, is_free: false })
    }

    /// A line of a comment block.
    pub fn free(number: usize, line: &'a str) -> Self {
        Self { number, text: line.trim().trim_start_matches(';').trim_start(), is_free: true }
    }

    pub fn key(self) -> Option<&'a str> {
        self.entry().map(|(key, _)| key)
    }

    /// The two sides of a line such as `Author: Ann`.
    fn entry(self) -> Option<(&'a str, &'a str)> {
        let (key, value) = self.text.split_once(':').filter(|_| !self.is_free)?;
        Some((key.trim(), value.trim()))
    }

    pub fn value_of(self, wanted: &str) -> Option<&'a str> {
        self.entry().filter(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// Whether it could be a title on a line of its own. `Level 3: Knots` could, and `Date: 2002` could not.
    pub fn may_be_title(self) -> bool {
        let is_entry = self.entry().is_some_and(|(key, _)| !key.contains(|character: char| character.is_numeric()));
        !self.is_free
            && !is_entry
            && self.text.contains(char::is_alphanumeric)
            && self.text.chars().count() <= LONGEST_TITLE
            && !self.has_moves()
    }

    /// Whether it only says that a solution follows.
    pub fn is_solution_label(self) -> bool {
        !self.is_free && self.text.trim_end_matches(':').eq_ignore_ascii_case("solution")
    }

    pub fn has_moves(self) -> bool {
        self.moves().is_some()
    }

    /// The moves that it holds, alone or after a key such as `Solution:`.
    fn moves(self) -> Option<&'a str> {
        let is_key = |key: &str| ["solution", "moves", "lurd"].iter().any(|word| key.to_lowercase().contains(word));
        // A remark such as `(12 moves)` may follow.
        let without_remark = |value: &'a str| {
            value.split_once(" (").filter(|(_, rest)| rest.contains(['m', 'p', '/'])).map_or(value, |(moves, _)| moves)
        };
        let text = self.entry().filter(|(key, _)| is_key(key)).map_or(self.text, |(_, value)| without_remark(value));
        let is_move = |character| "udlrUDLR".contains(character);
        let is_notation = |character: char| {
            is_move(character) || character.is_whitespace() || "0123456789()[]{}*".contains(character)
        };
        // "Dull" and "L1" are titles. A solution ends with a push, which is a capital.
        let is_word = text == self.text
            && text.len() <= LONGEST_WORD
            && text.starts_with(char::is_uppercase)
            && !text.ends_with(char::is_uppercase);
        (!self.is_free && !is_word && text.contains(is_move) && text.chars().all(is_notation)).then_some(text)
    }
}

/// What is said about a level or a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub title: Option<String>,
    pub author: Option<String>,
    /// All other text, line by line.
    pub remarks: Vec<String>,
}

/// Moves that are stored with a level. They need not be a solution.
pub struct SavedGame<'a> {
    pub lines: Vec<TextLine<'a>>,
}

impl Notes {
    /// `title_keys` are the keys that give the title. `heading` is the title unless one of them does.
    pub fn read(lines: &[TextLine<'_>], title_keys: &[&str], heading: Option<TextLine<'_>>) -> Self {
        let given = |key: &str| lines.iter().find_map(|line| Some((line.number, line.value_of(key)?)));
        let title = title_keys.iter().copied().find_map(given).or(heading.map(|line| (line.number, line.text)));
        let author = given("author");
        let is_used = |line: &TextLine<'_>| title.iter().chain(&author).any(|&(number, _)| number == line.number);
        let mut remarks = Vec::from_iter(lines.iter().filter(|line| !is_used(line)).map(|line| line.text.to_owned()));
        remarks.dedup_by(|line, before| line.is_empty() && before.is_empty());
        let remarks = remarks.join("\n").trim().lines().map(str::to_owned).collect();
        let text = |(_, text): (_, &str)| (!text.is_empty()).then(|| text.to_owned());
        Self { title: title.and_then(text), author: author.and_then(text), remarks }
    }
}

impl<'a> SavedGame<'a> {
    pub fn find_all(lines: &[TextLine<'a>]) -> Vec<Self> {
        let continues = |line: &TextLine<'_>, next: &TextLine<'_>| line.has_moves() && next.moves() == Some(next.text);
        let runs = lines.chunk_by(continues).filter(|run| run[0].has_moves());
        runs.map(|run| Self { lines: run.to_vec() }).collect()
    }

    /// Its letters, one for each move. Absent if the notation is broken.
    pub fn letters(&self) -> Option<String> {
        let written = self.lines.iter().filter_map(|line| line.moves()).flat_map(str::chars);
        // A star only marks how far the player had got.
        run_length::expand(&String::from_iter(written.filter(|letter| !letter.is_whitespace() && *letter != '*'))).ok()
    }
}
