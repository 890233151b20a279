//! Byte ranges in a text, and edits to them.

use std::ops::{Index, Range};

/// A half-open range of byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextRange {
    pub start: usize,
    pub end: usize,
}

impl TextRange {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end: end.max(start) }
    }

    pub fn sized(start: usize, len: usize) -> Self {
        Self { start, end: start + len }
    }

    pub fn empty(at: usize) -> Self {
        Self { start: at, end: at }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn contains(self, offset: usize) -> bool {
        self.start <= offset && offset < self.end
    }

    /// Whether a cursor at `offset` is inside the range or at either end of it.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    /// Whether the ranges overlap or abut.
    pub fn meets(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    /// The smallest range that contains both ranges.
    pub fn cover(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl From<TextRange> for Range<usize> {
    fn from(range: TextRange) -> Self {
        range.start..range.end
    }
}

impl Index<TextRange> for str {
    type Output = str;

    fn index(&self, range: TextRange) -> &str {
        &self[range.start..range.end]
    }
}

/// A value with the place where it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub range: TextRange,
}

/// Replaces a range with new text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: TextRange,
    pub text: String,
}

impl TextEdit {
    pub fn replace(range: TextRange, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(TextRange::empty(at), text)
    }

    /// The smallest edit that makes `range` of `text` read `wanted`, if it does not already.
    pub fn minimal(text: &str, range: TextRange, wanted: &str) -> Option<Self> {
        let change = Change::between(&text[range], wanted)?;
        let removed = TextRange::sized(range.start + change.removed.start, change.removed.len());
        Some(Self::replace(removed, &wanted[change.inserted]))
    }
}

/// Applies edits that all refer to `text` as it is now. One that overlaps an earlier one is left out.
pub fn apply_edits(text: &str, edits: &[TextEdit]) -> String {
    let mut sorted: Vec<_> = edits.iter().collect();
    sorted.sort_by_key(|edit| edit.range);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in sorted {
        if edit.range.start >= copied {
            result.push_str(&text[copied..edit.range.start]);
            result.push_str(&edit.text);
            copied = edit.range.end;
        }
    }
    result + &text[copied..]
}

/// The single span of text in which two versions of a file differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// The span's range in the old text.
    pub removed: TextRange,
    /// The span's range in the new text.
    pub inserted: TextRange,
}

impl Change {
    pub fn between(old: &str, new: &str) -> Option<Self> {
        if old == new {
            return None;
        }
        let mut prefix = common_prefix(old.as_bytes(), new.as_bytes());
        while !can_split(old, prefix) || !can_split(new, prefix) {
            prefix -= 1;
        }
        let mut suffix = common_suffix(&old.as_bytes()[prefix..], &new.as_bytes()[prefix..]);
        while !can_split(old, old.len() - suffix) || !can_split(new, new.len() - suffix) {
            suffix -= 1;
        }
        Some(Self {
            removed: TextRange::new(prefix, old.len() - suffix),
            inserted: TextRange::new(prefix, new.len() - suffix),
        })
    }

    /// Where a range of the old text lies in the new one.
    pub fn follow(self, range: TextRange) -> TextRange {
        let shifted = |offset: usize| offset - self.removed.end + self.inserted.end;
        let start =
            if range.start >= self.removed.end { shifted(range.start) } else { range.start.min(self.removed.start) };
        let end = match range.end {
            end if end <= self.removed.start => end,
            end => shifted(end.max(self.removed.end)),
        };
        TextRange::new(start, end)
    }
}

/// Texts are compared in blocks of this many bytes first, which is many times faster than byte by byte.
const BLOCK: usize = 64;

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let equal = BLOCK * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    equal + a[equal..].iter().zip(&b[equal..]).take_while(|(a, b)| a == b).count()
}

fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let equal = BLOCK * a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    equal + a.iter().rev().zip(b.iter().rev()).skip(equal).take_while(|(a, b)| a == b).count()
}

/// Whether an edit may start or end at `offset`. No editor has a position inside a character or between CR and LF.
fn can_split(text: &str, offset: usize) -> bool {
    text.is_char_boundary(offset) && !(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_minimal_edit_gives_the_wanted_text(old in "[aéè😀\r\n]{0,6}", new in "[aéè😀\r\n]{0,6}") {
            let edit = TextEdit::minimal(&old, TextRange::sized(0, old.len()), &new);
            prop_assert_eq!(apply_edits(&old, edit.as_slice()), new);
        }
    }

    #[test]
    fn ranges_follow_a_change() {
        let change = Change::between("par: 7\nname: x", "par: 123\nname: x").unwrap();
        assert_eq!(change.follow(TextRange::new(0, 3)), TextRange::new(0, 3));
        assert_eq!(change.follow(TextRange::new(5, 6)), TextRange::new(5, 8));
        assert_eq!(change.follow(TextRange::new(7, 11)), TextRange::new(9, 13));
    }
}
