//! A level's text: its cells, and the comments that state its par and solution.

use super::names::{Name, Names};
use super::pattern::Motion;
use super::{Map, Syntax};
use crate::base::{Board, Grid, Object, Pos, Source, Spanned, TextEdit, TextRange};

/// A map, with the file that it is in.
#[derive(Clone, Copy)]
pub struct LevelText<'a> {
    pub source: &'a Source,
    pub syntax: &'a Syntax,
    pub map: &'a Map,
}

impl<'a> LevelText<'a> {
    pub fn rows(self) -> impl Iterator<Item = &'a str> {
        self.map.rows.iter().map(move |&row| &self.source.text()[row])
    }

    pub fn grid_text(self) -> Vec<&'a str> {
        self.rows().collect()
    }

    /// The width and height. The width is that of the first row.
    pub fn size(self) -> (usize, usize) {
        (self.source.text()[self.map.rows[0]].chars().count(), self.map.rows.len())
    }

    /// Whether the map has no errors, and all its rows have the same length.
    pub fn is_sound(self) -> bool {
        let (width, _) = self.size();
        !self.map.is_broken && self.rows().all(|row| row.chars().count() == width)
    }

    pub fn cells(self) -> impl Iterator<Item = (Pos, Spanned<char>)> {
        self.map.rows.iter().zip(self.rows()).enumerate().flat_map(|(y, (range, row))| {
            let cell = move |(at, value): (usize, char)| Spanned {
                value,
                range: TextRange::sized(range.start + at, value.len_utf8()),
            };
            row.char_indices().map(cell).enumerate().map(move |(x, cell)| (Pos::new(x, y), cell))
        })
    }

    /// The level's characters as the official compiler reads them: a long row is cut, and a short one repeats its last
    /// character.
    pub fn characters(self) -> Grid<char> {
        let (width, height) = self.size();
        let mut rows = self.rows();
        let mut row = "".chars();
        let mut last = ' ';
        Grid::from_fn(width, height, |pos| {
            if pos.x == 0 {
                row = rows.next().unwrap_or_default().chars();
            }
            last = row.next().unwrap_or(last);
            last
        })
    }

    pub fn name_of(self, character: char) -> Option<&'a Name> {
        Some(&self.syntax.names.all[self.syntax.names.index_of_character(character)?])
    }

    pub fn board(self) -> Board {
        board_of(&self.syntax.names, &self.characters())
    }

    /// The value of a comment such as `(par: 12)`.
    pub fn note(self, key: &str) -> Option<Spanned<&'a str>> {
        self.notes(key).next()
    }

    pub fn notes(self, key: &str) -> impl Iterator<Item = Spanned<&'a str>> {
        let comments = &self.syntax.comments;
        let first = comments.partition_point(|comment| comment.start < self.map.range.start);
        comments[first..].iter().take_while(move |comment| comment.start < self.map.range.end).filter_map(
            move |comment| {
                let text = &self.source.text()[comment.start + 1..comment.end - 1];
                // The colon is easily forgotten before a number, so `(par 12)` is accepted too.
                let before_number = || {
                    Some(text.split_at(text.rfind(' ')?)).filter(|(_, number)| number.trim().parse::<usize>().is_ok())
                };
                let (name, rest) = text.split_once(':').or_else(before_number)?;
                let value = rest.trim();
                let start = comment.end - 1 - rest.trim_start().len();
                (name.trim().eq_ignore_ascii_case(key) && (key != "solution" || is_mostly_moves(value)))
                    .then_some(Spanned { value, range: TextRange::sized(start, value.len()) })
            },
        )
    }

    /// The edit that writes a comment such as `(par: 12)`, or `None` if it already has that value.
    pub fn set_note(self, key: &str, value: &str) -> Option<TextEdit> {
        match self.note(key) {
            Some(old) if old.value == value => None,
            Some(old) if self.source.text()[..old.range.start].ends_with(':') => {
                Some(TextEdit::replace(old.range, format!(" {value}")))
            }
            Some(old) => Some(TextEdit::replace(old.range, value)),
            None => {
                // Par goes above the solution.
                let solution = if key == "par" { self.note("solution") } else { None };
                let below = solution.map(|moves| self.source.line_of(moves.range.start));
                let start = below
                    .map(|line| self.source.line_start(line))
                    .filter(|&start| self.source.text()[start..].starts_with('('));
                let text = format!("{key}: {value}");
                let newline = self.source.newline();
                Some(start.map_or_else(
                    || self.add_comment(&text),
                    |start| TextEdit::insert(start, format!("({text}){newline}")),
                ))
            }
        }
    }

    /// The edit that adds a comment on a line of its own, just above the first row.
    pub fn add_comment(self, text: &str) -> TextEdit {
        let row = self.map.rows[0].start;
        let newline = self.source.newline();
        let before = &self.source.text()[self.source.line_start(self.source.line_of(row))..row];
        TextEdit::insert(row, format!("({text}){newline}{}", if before.trim().is_empty() { before } else { "" }))
    }

    /// The edits that give cells the characters of a grid of the same size. In a ragged map, a row with no change stays
    /// as it is, and a long row keeps its end.
    pub fn repaint(self, grid: &Grid<char>) -> Vec<TextEdit> {
        let before = self.characters();
        let rows = self.map.rows.iter().zip(before.rows().zip(grid.rows()));
        let rewrite = |(&range, (_, new)): (&TextRange, (_, &[char]))| {
            let text = self.source.text();
            let wanted: String = new.iter().copied().chain(text[range].chars().skip(new.len())).collect();
            TextEdit::minimal(text, range, &wanted)
        };
        rows.filter(|(_, (old, new))| old != new).filter_map(rewrite).collect()
    }

    /// The edits that replace the map's rows with those of `grid`. Rows come or go at the index `at`, so that the others
    /// keep their lines, and with them their comments and an editor's marks.
    pub fn rewrite(self, grid: &Grid<char>, at: usize) -> Vec<TextEdit> {
        let mut rows = self.map.rows.clone();
        let mut lines = grid.lines();
        let at = at.min(rows.len()).min(lines.len());
        let added: Vec<_> = lines.drain(at..at + lines.len().saturating_sub(rows.len())).collect();
        let removed: Vec<_> = rows.drain(at..at + rows.len() - lines.len()).collect();
        let changed =
            rows.iter().zip(&lines).filter_map(|(&row, line)| TextEdit::minimal(self.source.text(), row, line));
        changed.chain(self.insert_rows(at, &added)).chain(removed.into_iter().map(|row| self.remove_row(row))).collect()
    }

    /// The edit that adds some rows, indented as the first one is, so that they start at an index.
    fn insert_rows(self, at: usize, lines: &[String]) -> Option<TextEdit> {
        let (source, first) = (self.source, self.map.rows[0].start);
        let indent = &source.text()[source.line_start(source.line_of(first))..first];
        let line_break = [source.newline(), if indent.trim().is_empty() { indent } else { "" }].concat();
        let rows = (!lines.is_empty()).then(|| lines.join(&line_break))?;
        Some(match at.checked_sub(1) {
            Some(above) => {
                let end = self.syntax.end_of_line(source, source.line_of(self.map.rows[above].end));
                TextEdit::insert(end, line_break + &rows)
            }
            None => TextEdit::insert(first, rows + &line_break),
        })
    }

    /// The edit that removes a row. A comment beside it must stay, so the line goes only if it holds nothing else.
    fn remove_row(self, row: TextRange) -> TextEdit {
        let source = self.source;
        let line = source.line_of(row.start);
        if source.line(line).trim() == &source.text()[row] {
            return TextEdit::replace(TextRange::new(source.line_range(line - 1).end, source.line_range(line).end), "");
        }
        // A comment that is followed by a space counts as a blank line, which would split the level.
        let rest = source.rest_of_line(row.end);
        let kept = source.text()[rest].trim();
        TextEdit::replace(row.cover(rest), kept)
    }
}

/// Whether a text is meant as moves, perhaps with a slip. Authors also write a solution in words or draw it, and such a
/// comment is neither checked nor replaced.
fn is_mostly_moves(text: &str) -> bool {
    let marks = || text.chars().filter(|&character| !character.is_whitespace() && !",.".contains(character));
    2 * marks().filter_map(Motion::from_letter).count() >= marks().count()
}

fn members(names: &Names, character: char) -> &[Object] {
    names.index_of_character(character).map_or(&[], |index| names.all[index].meaning.members())
}

/// The background object of the cells that name none. It is the first background in the level, going down each column
/// in turn, or else the game's first.
pub fn implied_background(names: &Names, characters: &Grid<char>) -> Option<Object> {
    implied_background_by(names, characters.size(), |pos| members(names, characters[pos]))
}

/// As [`implied_background`], given the objects that each cell names.
pub fn implied_background_by<'a>(
    names: &Names,
    (width, height): (usize, usize),
    members: impl Fn(Pos) -> &'a [Object],
) -> Option<Object> {
    let usual = *names.get("background")?.meaning.members().first()?;
    let mut objects = (0..width).flat_map(|x| (0..height).map(move |y| Pos::new(x, y))).flat_map(members);
    Some(*objects.find(|&&object| names.layer(object) == names.layer(usual)).unwrap_or(&usual))
}

fn board_of(names: &Names, characters: &Grid<char>) -> Board {
    let background = implied_background(names, characters);
    Board::from_fn(characters.width(), characters.height(), |pos, objects| {
        let members = members(names, characters[pos]);
        objects.extend(members);
        objects.extend(
            background
                .filter(|&background| members.iter().all(|&member| names.layer(member) != names.layer(background))),
        );
    })
}
