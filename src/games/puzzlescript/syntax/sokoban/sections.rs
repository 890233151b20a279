//! Tells the rows of a collection's boards from the text around them.

use super::board::{SokobanBoard, Square};
use super::notes::{COMMENT_END, TextLine};
use super::run_length;
use crate::base::Source;
use crate::base::words::{count, quoted};
use crate::games::puzzlescript::syntax::LARGEST_SIDE;

/// The most cells and moves of all levels together. Run lengths could otherwise make a small file fill the memory.
pub const MOST_CELLS: usize = 1 << 24;
const SEPARATOR: char = '|';

/// A board's rows, and the text up to the next board. The first section of a file has only text.
#[derive(Default)]
pub struct Section<'a> {
    /// Each row with its line, or what is wrong with that line.
    pub rows: Vec<(usize, Result<Vec<Square>, String>)>,
    pub text: Vec<TextLine<'a>>,
    /// The first line of each drawing in the text that has walls but no pieces.
    pub drawings: Vec<usize>,
}

/// What a line can be, before its neighbours are looked at.
enum Line<'a> {
    Text(TextLine<'a>),
    /// One row, or several that are parted by `|`, and any comment after them.
    Rows(Vec<Vec<Square>>, Option<TextLine<'a>>),
    /// It looks like a row, but has this problem.
    Damaged(String),
}

/// Lines with their numbers.
type Run<'a> = [(usize, Line<'a>)];

pub fn sections(source: &Source) -> Vec<Section<'_>> {
    let lines = classify(source);
    let may_be_row = |line: &Line<'_>| !matches!(line, Line::Text(_));
    let mut sections = Vec::new();
    let mut section = Section::default();
    for run in lines.chunk_by(|(_, line), (_, next)| may_be_row(line) && may_be_row(next)) {
        let board = find_board(source, run).unwrap_or_default();
        if board.is_empty() && run.iter().filter(|(_, line)| line.has_wall()).count() > 1 {
            section.drawings.push(run[0].0);
        }
        for (index, (number, line)) in run.iter().enumerate() {
            if !board.is_empty() && index == board.start {
                sections.push(std::mem::take(&mut section));
            }
            match line {
                Line::Text(line) => section.text.push(*line),
                _ if !board.contains(&index) => section.text.extend(TextLine::new(*number, source.line(number - 1))),
                Line::Rows(rows, comment) => {
                    section.rows.extend(rows.iter().map(|row| (*number, Ok(row.clone()))));
                    section.text.extend(comment);
                }
                Line::Damaged(problem) => section.rows.push((*number, Err(problem.clone()))),
            }
        }
    }
    sections.push(section);
    sections
}

impl Line<'_> {
    fn rows(&self) -> &[Vec<Square>] {
        if let Self::Rows(rows, _) = self { rows } else { &[] }
    }

    fn has(&self, is_wanted: impl Fn(Square) -> bool) -> bool {
        self.rows().iter().flatten().any(|&square| is_wanted(square))
    }

    fn has_wall(&self) -> bool {
        matches!(self, Self::Damaged(_)) || self.has(|square| square == Square::Wall)
    }
}

/// The lines of a run that make a board. A frame of `#` in the text is none, since it has no pieces.
fn find_board(source: &Source, run: &Run<'_>) -> Option<std::ops::Range<usize>> {
    let span = |is_row: &dyn Fn(&Line<'_>) -> bool| {
        Some(run.iter().position(|(_, line)| is_row(line))?..run.iter().rposition(|(_, line)| is_row(line))? + 1)
    };
    let has_piece = |(number, line): &(usize, Line<'_>)| match line {
        Line::Damaged(_) => source.line(number - 1).contains(['@', '$']),
        _ => line.has(|square| !matches!(square, Square::Wall | Square::Floor)),
    };
    let walled = span(&|line| line.has_wall())?;
    if !run[walled.clone()].iter().any(has_piece) {
        return None;
    }
    // A line such as `*****` is a ruled line, unless the board needs it as a row of crates that closes it.
    let drawn = span(&|line| line.has_wall() || line.has(|square| square != Square::Floor))?;
    Some(if drawn == walled || is_closed(&run[walled.clone()]) { walled } else { drawn })
}

fn is_closed(lines: &Run<'_>) -> bool {
    let rows = Vec::from_iter(lines.iter().flat_map(|(_, line)| line.rows()).cloned());
    let fits = rows.len() <= LARGEST_SIDE && rows.iter().all(|row| row.len() <= LARGEST_SIDE);
    fits && SokobanBoard::of_rows(&rows).gap().is_none()
}

/// Each line that matters, with its number.
fn classify(source: &Source) -> Vec<(usize, Line<'_>)> {
    let text = |index| source.line(index).trim_start_matches('\u{feff}').trim_end();
    let is_end = |index| text(index).trim().replace('_', "-").eq_ignore_ascii_case(COMMENT_END);
    let is_start = |index| text(index).trim().eq_ignore_ascii_case("comment:");
    let mut lines = Vec::new();
    let mut cells = 0;
    let mut index = 0;
    while index < source.line_count() {
        let number = index + 1;
        let next_marker = || (number..source.line_count()).find(|&next| is_end(next) || is_start(next));
        if let Some(end) = is_start(index).then(next_marker).flatten().filter(|&end| is_end(end)) {
            lines.extend((number..end).map(|at| (at + 1, Line::Text(TextLine::free(at + 1, text(at))))));
            index = end;
        } else {
            let line = as_rows(number, text(index), &mut cells);
            lines
                .extend(line.or_else(|| TextLine::new(number, text(index)).map(Line::Text)).map(|line| (number, line)));
        }
        index += 1;
    }
    lines
}

/// Absent if the line is text. `cells` counts the cells of all rows so far.
fn as_rows<'a>(number: usize, line: &'a str, cells: &mut usize) -> Option<Line<'a>> {
    let (line, comment) = line.split_once(';').map_or((line, None), |(row, comment)| (row.trim_end(), Some(comment)));
    let is_notation = |character: char| character.is_ascii_digit() || "()|".contains(character);
    let is_stray = |character: char| !is_notation(character) && Square::read(character).is_none();
    if is_heading(line) {
        return None;
    }
    if let Some((column, stray)) = line.chars().enumerate().find(|&(_, character)| is_stray(character)) {
        let problem = format!("{} in column {} is no Sokoban tile", quoted(stray), column + 1);
        return resembles_row(line).then_some(Line::Damaged(problem));
    }
    let drawn = || line.chars().filter_map(Square::read).filter(|&square| square != Square::Floor);
    let is_floor = drawn().next().is_none() && line.contains(['-', '_']) && !line.contains(['(', ')']);
    // Without a wall at either end it is text, such as `1.` or `...`.
    if !is_floor
        && !drawn().next().is_some_and(Square::may_end_row)
        && !drawn().next_back().is_some_and(Square::may_end_row)
    {
        return None;
    }
    let problem = match run_length::expand(line) {
        _ if *cells > MOST_CELLS => too_many_cells(),
        Ok(expanded) => {
            *cells += expanded.len();
            let rows = expanded.trim_end_matches(SEPARATOR).split(SEPARATOR);
            let rows = rows.map(|row| row.chars().filter_map(Square::read).collect()).collect();
            return Some(Line::Rows(rows, comment.and_then(|comment| TextLine::new(number, comment))));
        }
        Err(_) if !line.contains('#') => return None,
        Err(run_length::Error::TooLong) => too_large(),
        Err(run_length::Error::Malformed) => "a run length has no tile after it, or a bracket no partner".to_owned(),
    };
    Some(Line::Damaged(problem))
}

/// Whether a line is like `#12` or `## Knots`.
fn is_heading(line: &str) -> bool {
    let rest = line.trim_start_matches('#');
    let words = rest.strip_prefix(' ').unwrap_or(rest);
    (1..=3).contains(&(line.len() - rest.len()))
        && words.starts_with(char::is_alphanumeric)
        && !words.contains(['#', 'W'])
}

/// Whether a line with a stray character has a wall, and is otherwise mostly Sokoban's signs.
fn resembles_row(line: &str) -> bool {
    let marks = || line.chars().filter(|character| !character.is_whitespace());
    let is_entry = line.split('#').next().is_some_and(|start| start.contains(':')) && !line.contains(SEPARATOR);
    line.contains('#') && !is_entry && 2 * marks().filter(|mark| "#@$.*+|".contains(*mark)).count() >= marks().count()
}

pub fn too_many_cells() -> String {
    format!("the file passes the limit of {} and moves", count(MOST_CELLS, "cell"))
}

pub fn too_large() -> String {
    format!("the board is over the limit of {LARGEST_SIDE} cells a side")
}
