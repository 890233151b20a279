//! An editor's copy of a document: the plain reference that the server's positions are judged against.

use std::ops::Range;

use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Buffer {
    pub text: String,
    pub version: i64,
    pub encoding: Encoding,
}

impl Buffer {
    /// The bytes of the first occurrence of `needle`.
    #[track_caller]
    pub fn find(&self, needle: &str) -> Range<usize> {
        let start = self.text.find(needle).unwrap_or_else(|| panic!("no {needle:?} in:\n{}", self.text));
        start..start + needle.len()
    }

    /// The byte offset of the `$0` in `context`, which is a piece of the text with that mark added.
    #[track_caller]
    pub fn cursor(&self, context: &str) -> usize {
        self.find(&context.replace("$0", "")).start + context.find("$0").expect("the context has a $0")
    }

    pub fn position(&self, offset: usize) -> Value {
        let (number, line) = self.lines().take_while(|line| line.start <= offset).enumerate().last().unwrap();
        position(number, self.text[line.start..offset].chars().map(|c| self.encoding.width(c)).sum())
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        json!({"start": self.position(bytes.start), "end": self.position(bytes.end)})
    }

    /// The bytes of a range that the server sent. Nothing is clamped: an inexact range fails the test.
    #[track_caller]
    pub fn bytes(&self, range: &Value) -> Range<usize> {
        match (self.offset(&range["start"]), self.offset(&range["end"])) {
            (Some(start), Some(end)) if start <= end => start..end,
            _ => panic!("{range} is not a range of {:?}", self.text),
        }
    }

    /// Replaces some bytes, and returns the change as `didChange` reports it.
    pub fn splice(&mut self, bytes: Range<usize>, text: &str) -> Value {
        let change = json!({"range": self.range(bytes.clone()), "text": text});
        self.text.replace_range(bytes, text);
        change
    }

    /// Every offset at which a cursor can stand.
    pub fn stops(&self) -> Vec<usize> {
        let stops_in = |line: Range<usize>| (line.start..=line.end).filter(|&at| self.text.is_char_boundary(at));
        self.lines().flat_map(stops_in).collect()
    }

    fn offset(&self, position: &Value) -> Option<usize> {
        let line = self.lines().nth(position["line"].as_u64()? as usize)?;
        let mut units = position["character"].as_u64()? as usize;
        let mut offset = line.start;
        let mut characters = self.text[line].chars();
        while units > 0 {
            let character = characters.next()?;
            units = units.checked_sub(self.encoding.width(character))?;
            offset += character.len_utf8();
        }
        Some(offset)
    }

    /// The lines without their ends, which in LSP are `\n`, `\r\n` and `\r` alone.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let start = next?;
            // A search for one character is quick even in a debug build, and a search for either of two is not.
            let feed = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
            let end = self.text[start..feed].find('\r').map_or(feed, |length| start + length);
            next = (end < self.text.len()).then(|| end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 });
            Some(start..end)
        })
    }
}

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub const ALL: [Self; 2] = [Self::Utf8, Self::Utf16];

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
        }
    }
}

/// The ways in which editors really save a file.
#[derive(Clone, Copy, Debug)]
pub enum Saved {
    Plain,
    Crlf,
    Bom,
    BomAndCrlf,
}

impl Saved {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Crlf, Self::Bom, Self::BomAndCrlf];

    pub fn text(self, plain: &str) -> String {
        match self {
            Self::Plain => plain.to_owned(),
            Self::Crlf => plain.replace('\n', "\r\n"),
            Self::Bom => format!("\u{feff}{plain}"),
            Self::BomAndCrlf => Self::Bom.text(&Self::Crlf.text(plain)),
        }
    }
}

pub fn position(line: usize, character: usize) -> Value {
    json!({"line": line, "character": character})
}

/// A range within one line.
pub fn range(line: usize, characters: Range<usize>) -> Value {
    json!({"start": position(line, characters.start), "end": position(line, characters.end)})
}
