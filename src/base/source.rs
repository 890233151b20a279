//! One version of one file.

use std::path::{Path, PathBuf};

use memchr::memchr2_iter;

use super::{Change, Encoding, TextEdit, TextRange};

/// A file's text, with an index of its lines. Lines end at LF, CRLF or CR, as they do in editors.
#[derive(Debug)]
pub struct Source {
    /// The absolute path of a file on disk, or any other name for a buffer that has no file.
    pub path: PathBuf,
    /// How the file is stored, so that it can be written back in the same way.
    pub encoding: Encoding,
    /// How this version differs from the one before it.
    pub change: Option<Change>,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let text = text.into();
        let bytes = text.as_bytes();
        let line_ends = memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = std::iter::once(0).chain(line_ends.map(|at| at + 1));
        Self { path: path.into(), encoding: Encoding::UTF_8, change: None, line_starts: line_starts.collect(), text }
    }

    /// The next version of this file.
    pub fn revised(&self, text: String) -> Self {
        Self { encoding: self.encoding, change: Change::between(&self.text, &text), ..Self::new(&self.path, text) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file_name(&self) -> &str {
        file_name(&self.path)
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line that holds `offset`, counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// Where a line starts, or the end of the text for a line past the last.
    pub fn line_start(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.text.len())
    }

    /// The range of a line, without its line break.
    pub fn line_range(&self, line: usize) -> TextRange {
        let start = self.line_start(line);
        TextRange::sized(start, self.text[start..self.line_start(line + 1)].trim_end_matches(['\r', '\n']).len())
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text()[self.line_range(line)]
    }

    /// The range from `offset` to the end of its line.
    pub fn rest_of_line(&self, offset: usize) -> TextRange {
        TextRange::new(offset, self.line_range(self.line_of(offset)).end)
    }

    /// The edit that removes some text, and its line too if that holds nothing else.
    pub fn removal(&self, range: TextRange) -> TextEdit {
        let line = self.line_of(range.start);
        let is_alone = self.line(line).trim_start_matches('\u{feff}').trim() == self.text()[range].trim();
        let whole_line = || TextRange::new(self.line_start(line).max(self.top()), self.line_start(line + 1));
        TextEdit::replace(if is_alone { whole_line() } else { range }, "")
    }

    /// The letters, digits and underscores around an offset.
    pub fn word_at(&self, offset: usize) -> TextRange {
        let is_part = |character: char| character.is_alphanumeric() || character == '_';
        let (before, after) = self.text.split_at(offset);
        TextRange::new(
            before.trim_end_matches(is_part).len(),
            self.text.len() - after.trim_start_matches(is_part).len(),
        )
    }

    /// Where the text starts, after any byte order mark.
    pub fn top(&self) -> usize {
        self.text.len() - self.text.trim_start_matches('\u{feff}').len()
    }

    /// The line and the column in characters, both from 1, as people count them.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        let before = self.text[self.line_start(line)..offset].trim_start_matches('\u{feff}');
        (line + 1, before.chars().count() + 1)
    }

    /// The line break that this file uses, for text that we add to it.
    pub fn newline(&self) -> &str {
        match &self.text[self.line_range(0).end..self.line_start(1)] {
            "" => "\n",
            newline => newline,
        }
    }
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cr_and_lf_end_lines() {
        let source = Source::new("a", "\u{feff}é\r\nb\u{c}\u{2028}c\rd\n");
        let lines: Vec<_> = (0..source.line_count()).map(|line| source.line(line)).collect();
        assert_eq!(lines, ["\u{feff}é", "b\u{c}\u{2028}c", "d", ""]);
        assert_eq!(source.newline(), "\r\n");
        assert_eq!(source.line_and_column(5), (1, 2));
    }
}
