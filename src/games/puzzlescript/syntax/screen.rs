//! Checks that a message, the title and the author fit on the official player's screen.

use super::official::warned;
use super::{LONG_MESSAGE, Parser};
use crate::base::{Spanned, TextRange};

const COLUMNS: usize = 34;
const MESSAGE_LINES: usize = 12;
/// The lines that the title and the author share.
const HEADING_LINES: usize = 5;

impl Parser {
    pub(super) fn check_message_length(&mut self, text: Spanned<&str>) {
        // Any two lines in a row hold more than a line's width, so a short message always fits.
        if text.value.len() < MESSAGE_LINES / 2 * COLUMNS {
            return;
        }
        let columns = text
            .value
            .chars()
            .flat_map(|character| std::iter::repeat_n(character.is_whitespace(), character.len_utf16()));
        let lines = line_count(&Vec::from_iter(columns));
        if lines > MESSAGE_LINES {
            let problem = format!("this message takes {lines} lines, and the screen has {MESSAGE_LINES}");
            self.add(warned(&LONG_MESSAGE, text.range, problem));
        }
    }

    /// The player shortens the author to one line before it shortens the title.
    pub(super) fn check_heading_length(&mut self) {
        let prelude = &self.syntax.prelude;
        let lists_fewer_keys = prelude.has("noaction") || (prelude.has("noundo") && prelude.has("norestart"));
        let room = HEADING_LINES + usize::from(lists_fewer_keys);
        let measure = |option, prefix: &str, lines_if_absent| match prelude.get(option) {
            Some(text) => (heading_line_count(&format!("{prefix}{}", text.value)), text.range),
            None => (lines_if_absent, TextRange::empty(0)),
        };
        let (title_lines, title) = measure("title", "", 1);
        let (author_lines, author) = measure("author", "by ", 0);
        if title_lines + author_lines.min(1) > room {
            self.add(warned(&LONG_MESSAGE, title, "the title is cut short on the title screen"));
        }
        if author_lines > 1 && title_lines + author_lines > room {
            self.add(warned(&LONG_MESSAGE, author, "the author is cut short on the title screen"));
        }
    }
}

/// On the title screen, a character that the player's own font lacks is followed by a space.
fn heading_line_count(text: &str) -> usize {
    let mut columns = Vec::new();
    for character in text.chars() {
        if matches!(character, '\0'..='\u{17e}' | 'Ё'..='ё' | '\u{2013}'..='\u{2122}') {
            columns.push(character.is_whitespace());
        } else {
            columns.extend([[character.is_whitespace(), true]].repeat(character.len_utf16()).concat());
        }
    }
    line_count(&columns)
}

/// How many lines a text takes, given whether each of its columns is a space. A line breaks at its last space, or in
/// a word if it has none.
fn line_count(mut is_space: &[bool]) -> usize {
    let mut lines = 0;
    while is_space.len() > COLUMNS {
        let length = (1..=COLUMNS).rfind(|&column| is_space[column]).map_or(COLUMNS, |column| column + 1);
        is_space = &is_space[length..];
        lines += 1;
    }
    lines + usize::from(!is_space.is_empty())
}
