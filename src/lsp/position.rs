//! The one place that knows how clients count columns. A position that does not exist is moved to one that does.

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, PositionEncodingKind, Range};

use crate::base::{Source, TextRange};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionEncoding {
    Utf8,
    Utf16,
}

impl PositionEncoding {
    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }

    /// The characters of a line that end at or before a column.
    fn before(self, line: impl Iterator<Item = char>, column: u32) -> impl Iterator<Item = char> {
        let mut used = 0;
        line.take_while(move |&character| {
            used += self.width(character);
            used <= column as usize && !matches!(character, '\r' | '\n')
        })
    }

    pub fn char_index(self, rope: &Rope, position: Position) -> usize {
        match rope.get_line(position.line as usize) {
            Some(line) => {
                rope.line_to_char(position.line as usize) + self.before(line.chars(), position.character).count()
            }
            None => rope.len_chars(),
        }
    }

    pub fn offset(self, source: &Source, position: Position) -> usize {
        let start = source.line_start(position.line as usize);
        start + self.before(source.text()[start..].chars(), position.character).map(char::len_utf8).sum::<usize>()
    }

    pub fn position(self, source: &Source, offset: usize) -> Position {
        let offset = source.text().floor_char_boundary(offset);
        let line = source.line_of(offset);
        let before = &source.text()[source.line_start(line)..offset.min(source.line_range(line).end)];
        Position::new(line as u32, self.length(before))
    }

    pub fn length(self, text: &str) -> u32 {
        (if self == Self::Utf8 || text.is_ascii() { text.len() } else { text.encode_utf16().count() }) as u32
    }

    pub fn range(self, source: &Source, range: TextRange) -> Range {
        Range::new(self.position(source, range.start), self.position(source, range.end))
    }
}
