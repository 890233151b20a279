//! Writes a reshaped grid over its rows, keeping their style and the comments between them.

use super::edit;
use super::rows::Rows;
use super::tree::Style;
use crate::base::{Grid, Reshape, Source, TextEdit, TextRange};

impl Rows {
    /// The edits that replace these rows with `grid`, which is the result of `reshape` and has at least one row.
    pub fn reshape(&self, source: &Source, reshape: Reshape, grid: &Grid<char>) -> Vec<TextEdit> {
        let lines: Vec<_> = grid.rows().collect();
        // The new index of each old row. A mirror or rotation rewrites the rows in place, and moves no lines.
        let new_index = |y: usize| match reshape {
            Reshape::AddRow(at) => Some(y + usize::from(y >= at)),
            Reshape::RemoveRow(at) => (y != at).then(|| y - usize::from(y > at)),
            Reshape::AddRing => Some(y + 1),
            _ => (y < lines.len()).then_some(y),
        };
        let kept: Vec<_> = (0..self.rows.len()).filter_map(|y| Some((y, new_index(y)?))).collect();
        let mut edits = Vec::new();
        for (index, &(y, new_y)) in kept.iter().enumerate() {
            let until = kept.get(index + 1).map_or(lines.len(), |&(_, next)| next);
            edits.extend((index == 0 && new_y > 0).then(|| self.insert_before(source, y, &lines[..new_y])));
            edits.extend(self.rows[y].rewrite(source, lines[new_y]));
            edits.extend((new_y + 1 < until).then(|| self.insert_after(source, y, &lines[new_y + 1..until])));
        }
        edits.extend((0..self.rows.len()).filter(|&y| new_index(y).is_none()).map(|y| self.remove(source, y)));
        edits
    }

    /// The text before a row on its line, such as `  - `. Returns `None` for a row in brackets.
    fn line_prefix<'a>(&self, source: &'a Source, y: usize) -> Option<&'a str> {
        let start = self.rows[y].range.start;
        let line_prefix = &source.text()[source.line_start(source.line_of(start))..start];
        let dash = line_prefix.find('-').filter(|&dash| line_prefix[..dash].trim().is_empty());
        if self.is_block { Some(line_prefix) } else { line_prefix.get(..dash? + 2) }
    }

    /// The whitespace after a comma between rows in brackets: a new line if the last row has one to itself, or else a
    /// space.
    fn separator(&self, source: &Source) -> String {
        let start = self.rows.last().map_or(self.key.end, |row| row.range.start);
        let indent = edit::indentation(source, start);
        let is_stacked = source.line_start(source.line_of(start)) + indent.len() == start;
        if is_stacked { format!("{}{indent}", source.newline()) } else { " ".to_owned() }
    }

    fn row_text(&self, y: usize, cells: &[char]) -> String {
        let text = String::from_iter(cells);
        match self.rows[y].style {
            Style::Literal { .. } => text,
            style => edit::scalar(&text, style),
        }
    }

    fn insert_before(&self, source: &Source, y: usize, new: &[&[char]]) -> TextEdit {
        let start = self.rows[y].range.start;
        let rows = new.iter().map(|cells| self.row_text(y, cells));
        match self.line_prefix(source, y) {
            Some(line_prefix) => {
                let lines = rows.map(|row| format!("{line_prefix}{row}{}", source.newline()));
                TextEdit::insert(source.line_start(source.line_of(start)), lines.collect::<String>())
            }
            None => {
                let separator = self.separator(source);
                TextEdit::insert(start, rows.map(|row| format!("{row},{separator}")).collect::<String>())
            }
        }
    }

    fn insert_after(&self, source: &Source, y: usize, new: &[&[char]]) -> TextEdit {
        let end = self.rows[y].range.end;
        let rows = new.iter().map(|cells| self.row_text(y, cells));
        match self.line_prefix(source, y) {
            Some(line_prefix) => {
                let lines = rows.map(|row| format!("{}{line_prefix}{row}", source.newline()));
                TextEdit::insert(source.rest_of_line(end).end, lines.collect::<String>())
            }
            None => {
                let separator = self.separator(source);
                let rest = source.rest_of_line(end);
                let added = rows.map(|row| format!("{separator}{row}")).collect::<Vec<_>>().join(",");
                let tail = &source.text()[rest];
                // A comment stays beside its own row.
                match tail.trim_start_matches([' ', ',']).starts_with('#') && separator != " " {
                    true if tail.trim_start().starts_with(',') => TextEdit::insert(rest.end, added + ","),
                    true => TextEdit::replace(rest, format!(",{tail}{added}")),
                    false => TextEdit::insert(end, format!(",{added}")),
                }
            }
        }
    }

    fn remove(&self, source: &Source, y: usize) -> TextEdit {
        let range = self.rows[y].range;
        let line = source.line_of(range.start);
        let rest = source.rest_of_line(range.end);
        let removed = match (self.line_prefix(source, y), source.text()[rest].find('#')) {
            (Some(line_prefix), Some(comment)) => {
                TextRange::new(source.line_start(line) + line_prefix.len().saturating_sub(2), rest.start + comment)
            }
            (Some(_), None) => TextRange::new(source.line_range(line.saturating_sub(1)).end, rest.end),
            (None, _) if self.separator(source) != " " => {
                // Remove the comma after the row, since the comma before it may be followed by a comment.
                let end = rest.end - source.text()[rest].trim_start_matches([' ', ',']).len();
                let is_alone = end == rest.end && source.text()[source.line_start(line)..range.start].trim().is_empty();
                TextRange::new(if is_alone { source.line_range(line.saturating_sub(1)).end } else { range.start }, end)
            }
            (None, _) if y == 0 => TextRange::new(range.start, self.rows[1].range.start),
            (None, _) => TextRange::new(self.rows[y - 1].range.end, range.end),
        };
        TextEdit::replace(removed, "")
    }

    /// Turns notes on rows into inlay hints at the ends of the rows' lines, where they shift no column.
    pub fn margin_notes(
        &self,
        source: &Source,
        notes: impl IntoIterator<Item = (usize, String)>,
    ) -> Vec<(usize, String)> {
        let mut by_line = std::collections::BTreeMap::<usize, Vec<String>>::new();
        for (y, note) in notes {
            by_line.entry(source.rest_of_line(self.rows[y].range.end).end).or_default().push(note);
        }
        by_line.into_iter().map(|(offset, notes)| (offset, notes.join(" "))).collect()
    }
}
