//! Lines with their comments blanked out, and the words in them.

use crate::base::{Spanned, TextEdit, TextRange};

pub type Word<'a> = Spanned<&'a str>;

/// A line with its comments replaced by spaces, byte for byte, so that offsets still hold.
pub struct Line {
    pub start: usize,
    pub code: String,
    /// Where the first comment after some code begins.
    pub first_comment: Option<usize>,
    /// Whether a comment ends on this line before the code begins.
    pub follows_comment: bool,
    /// Whether the line counts as blank, which ends a level or an object. A line that is all comment does not, unless a
    /// space comes last.
    pub is_blank: bool,
}

/// Tracks comments from line to line, since they nest and can span lines.
#[derive(Default)]
pub struct Comments {
    pub closed: Vec<TextRange>,
    depth: usize,
    opened_at: usize,
}

impl Comments {
    /// Blanks out the comments of a line that starts at offset `start`. `starts_message` says whether the code so far
    /// is followed by free text, in which `(` opens no comment.
    pub fn strip(&mut self, start: usize, text: &str, starts_message: impl Fn(&str) -> bool) -> Line {
        let mut line =
            Line { start, code: String::new(), first_comment: None, follows_comment: false, is_blank: false };
        if self.depth == 0 && !text.contains('(') && !text.contains('\u{feff}') {
            return Line { code: text.to_owned(), is_blank: text.trim().is_empty(), ..line };
        }
        let mut has_code = false;
        for (at, character) in text.char_indices() {
            if character == '(' && self.depth == 0 {
                if starts_message(&line.code) {
                    line.code.push_str(&text[at..]);
                    break;
                }
                self.opened_at = start + at;
                line.first_comment = line.first_comment.or(has_code.then_some(start + at));
            }
            self.depth += usize::from(character == '(');
            if self.depth == 0 && character != '\u{feff}' {
                has_code |= !character.is_whitespace();
                line.code.push(character);
                continue;
            }
            line.code.extend(std::iter::repeat_n(' ', character.len_utf8()));
            if character == ')' {
                self.depth -= 1;
                if self.depth == 0 {
                    self.closed.push(TextRange::new(self.opened_at, start + at + 1));
                    line.follows_comment |= !has_code;
                }
            }
        }
        line.is_blank = !has_code && self.depth == 0 && !text.ends_with(')');
        line
    }

    /// The bracket of a comment that never ends.
    pub fn unclosed(&self) -> Option<TextRange> {
        (self.depth > 0).then(|| TextRange::sized(self.opened_at, 1))
    }
}

impl Line {
    /// All the line's code, trimmed.
    pub fn whole(&self) -> Word<'_> {
        trimmed(&self.code, self.start)
    }

    /// The line's code after its first comment, if there is any.
    pub fn tail(&self) -> Option<Word<'_>> {
        let at = self.first_comment?;
        Some(trimmed(&self.code[at - self.start..], at)).filter(|tail| !tail.value.is_empty())
    }

    /// The line's code up to the first comment, which is where the official compiler stops in most sections.
    pub fn head(&self) -> Word<'_> {
        trimmed(&self.code[..self.first_comment.map_or(self.code.len(), |at| at - self.start)], self.start)
    }
}

/// A text that starts at some offset, without the spaces around it.
pub fn trimmed(text: &str, start: usize) -> Word<'_> {
    let value = text.trim();
    Spanned { value, range: TextRange::sized(start + text.len() - text.trim_start().len(), value.len()) }
}

/// The edit that removes a part of a text, with the spaces before it.
pub fn removal(text: Word<'_>, part: TextRange) -> TextEdit {
    let before = text.value[..part.start - text.range.start].trim_end();
    TextEdit::replace(TextRange::new(text.range.start + before.len(), part.end), "")
}

/// Splits off the first `length` bytes, and the spaces after them.
pub fn split(text: Word<'_>, length: usize) -> (Word<'_>, Word<'_>) {
    let (head, rest) = text.value.split_at(length);
    (trimmed(head, text.range.start), trimmed(rest, text.range.start + length))
}

pub fn split_while(text: Word<'_>, is_part: impl Fn(char) -> bool) -> (Word<'_>, Word<'_>) {
    split(text, text.value.find(|character| !is_part(character)).unwrap_or(text.value.len()))
}

/// Splits a text into words. `length` gives the length of the word that a text starts with, and must never return 0.
pub fn words_by<'a>(mut rest: Word<'a>, length: impl Fn(&str) -> usize) -> impl Iterator<Item = Word<'a>> {
    std::iter::from_fn(move || {
        let word;
        (word, rest) = split(rest, (!rest.value.is_empty()).then(|| length(rest.value))?);
        Some(word)
    })
}

/// Splits a text at whitespace.
pub fn spaced_words(text: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    words_by(text, |rest| rest.find(char::is_whitespace).unwrap_or(rest.len()))
}

/// Splits a text into names, with each other character as a word by itself.
pub fn words(text: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    words_by(text, |rest| match rest.find(|character| !is_name_character(character)) {
        Some(0) => rest.ceil_char_boundary(1),
        end => end.unwrap_or(rest.len()),
    })
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
