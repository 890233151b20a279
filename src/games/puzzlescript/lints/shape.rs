//! Lints for the shape of a level's text: rows of unequal length, and comments between rows.

use crate::base::words::count;
use crate::base::{Finding, TextEdit, TextRange, declare_lint};
use crate::games::puzzlescript::syntax::errors::STRAY_TEXT;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::games::puzzlescript::syntax::official::warned;

declare_lint! {
    /// A row is longer or shorter than its level's first.
    ///
    /// The official compiler cuts a long row, and repeats the last character of a short one. So do we, and the quick fix
    /// writes the row as it is played.
    RAGGED_ROW: Warning;
}

/// Reports a par or solution comment between two rows of a level, which suggests that a blank line is missing.
pub fn check_notes(level: LevelText<'_>) -> Option<Finding> {
    let (first, last) = (level.map.rows[0], level.map.rows[level.map.rows.len() - 1]);
    let note = ["par", "solution"]
        .into_iter()
        .flat_map(|key| level.notes(key))
        .find(|note| first.cover(last).contains(note.range.start))?;
    Some(Finding::new(
        &STRAY_TEXT,
        note.range,
        "this stands between two rows of one level; is a blank line missing above it?",
    ))
}

pub fn check(level: LevelText<'_>) -> impl Iterator<Item = Finding> {
    let (width, _) = level.size();
    level.map.rows.iter().zip(level.rows()).filter_map(move |(&range, row)| {
        if level.map.is_broken {
            return None;
        }
        let length = row.chars().count();
        let (fate, title, edit) = match row.char_indices().nth(width) {
            Some((cut, _)) => (
                "the rest is cut off",
                "Cut the row",
                TextEdit::replace(TextRange::new(range.start + cut, range.end), ""),
            ),
            None if length == width => return None,
            None => (
                "its last is repeated",
                "Pad the row",
                TextEdit::insert(range.end, row.chars().last()?.to_string().repeat(width - length)),
            ),
        };
        let message = format!("this row has {}, but the first has {width}, so {fate}", count(length, "cell"));
        Some(warned(&RAGGED_ROW, range, message).fix(title, [edit]))
    })
}
