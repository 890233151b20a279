//! A grid as it is written in YAML: its characters, where each one is, and how to change them.

use std::collections::{BTreeMap, HashMap};

use super::check::describe_node;
use super::scalar::Meaning;
use super::tree::{Entry, Kind, Node, Style};
use super::{GRID_SHAPE, SCHEMA, UNKNOWN_TILE, edit, traps};
use crate::base::words::{count, quoted};
use crate::base::{Finding, Fix, Grid, Lint, Pos, Source, TextEdit, TextRange};

/// The rows of a grid as the designer meant them. Where YAML misreads a grid, they differ from what YAML saw.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// The length that most rows have.
    pub width: usize,
    pub is_block: bool,
    /// The key `grid`, where findings about the whole grid go.
    pub key: TextRange,
    /// Whether YAML reads exactly these rows, and they form a rectangle.
    pub is_sound: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The row's range, including its quotes.
    pub range: TextRange,
    pub style: Style,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub character: char,
    pub range: TextRange,
}

impl Rows {
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        self.rows.get(pos.y)?.cells.get(pos.x).copied()
    }

    /// A cell's range, or the key's for a cell that is not there.
    pub fn range_of(&self, pos: Pos) -> TextRange {
        self.cell(pos).map_or(self.key, |cell| cell.range)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.cells.iter().enumerate().map(move |(x, &cell)| (Pos::new(x, y), cell)))
    }

    /// A finding about one cell.
    pub fn finding_at(&self, lint: &'static Lint, pos: Pos, message: impl Into<String>) -> Finding {
        Finding::new(lint, self.range_of(pos), message).cell(pos)
    }

    pub fn size(&self) -> Option<(usize, usize)> {
        self.is_sound.then_some((self.width, self.rows.len()))
    }

    /// For each row, the range of its cells, without its quotes.
    pub fn ranges(&self) -> Vec<TextRange> {
        let cover = |row: &Row| row.cells.iter().map(|cell| cell.range).reduce(TextRange::cover).unwrap_or(row.range);
        self.rows.iter().map(cover).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.characters().into_iter().collect()).collect()
    }

    pub fn cell_at(&self, offset: usize) -> Option<(Pos, Cell)> {
        let y = self.rows.iter().position(|row| row.range.contains(offset))?;
        let x = self.rows[y].cells.iter().position(|cell| cell.range.contains(offset))?;
        Some((Pos::new(x, y), self.rows[y].cells[x]))
    }

    /// The cell under a cursor, or the nearest in its row.
    pub fn cell_near(&self, offset: usize) -> Option<Pos> {
        let y = self.rows.iter().position(|row| row.range.touches(offset))?;
        let cells = &self.rows[y].cells;
        Some(Pos::new(cells.partition_point(|cell| cell.range.end <= offset).min(cells.len().checked_sub(1)?), y))
    }

    pub fn grid(&self) -> Option<Grid<char>> {
        self.is_sound.then(|| Grid::from_fn(self.width, self.rows.len(), |pos| self.rows[pos.y].cells[pos.x].character))
    }

    /// Edits that give cells new characters.
    pub fn paint(&self, source: &Source, cells: impl IntoIterator<Item = (Pos, char)>) -> Vec<TextEdit> {
        let mut painted: BTreeMap<usize, Vec<char>> = BTreeMap::new();
        for (pos, character) in cells.into_iter().filter(|&(pos, _)| self.cell(pos).is_some()) {
            painted.entry(pos.y).or_insert_with(|| self.rows[pos.y].characters())[pos.x] = character;
        }
        painted.into_iter().filter_map(|(y, characters)| self.rows[y].rewrite(source, &characters)).collect()
    }
}

impl Row {
    /// Makes a row whose cells are exactly the characters of the text in `range`, with no quotes or escapes.
    pub(super) fn verbatim(source: &Source, range: TextRange, style: Style) -> Self {
        let cells = source.text()[range].char_indices().map(|(offset, character)| Cell {
            character,
            range: TextRange::sized(range.start + offset, character.len_utf8()),
        });
        Self { range, style, cells: cells.collect() }
    }

    pub fn characters(&self) -> Vec<char> {
        self.cells.iter().map(|cell| cell.character).collect()
    }

    /// The edit that makes this row read `characters`, in its own quoting where that can hold them.
    pub fn rewrite(&self, source: &Source, characters: &[char]) -> Option<TextEdit> {
        let text: String = characters.iter().collect();
        let written = match self.style {
            Style::Literal { indent } => {
                let indented = self.range.start - source.line_start(source.line_of(self.range.start));
                " ".repeat(indent.saturating_sub(indented)) + &text
            }
            style => edit::scalar(&text, style),
        };
        TextEdit::minimal(source.text(), self.range, &written)
    }
}

/// Reads a grid under one game's conventions.
pub struct RowReader<'a> {
    pub source: &'a Source,
    pub largest_side: usize,
    pub allows_block: bool,
    pub is_tile: &'a dyn Fn(char) -> bool,
    /// The characters for open ground, which fixes add and remove. The first must be safe to write at a block's edge.
    pub ground: &'a [char],
}

impl RowReader<'_> {
    pub fn read(&self, entry: &Entry, findings: &mut Vec<Finding>) -> Rows {
        let reported = findings.len();
        let mut rows = Rows { key: entry.key.range, ..Rows::default() };
        let node = &entry.value;
        if let Some(finding) = self.oversized(entry) {
            findings.push(finding);
            return rows;
        }
        let without_bar = traps::block_without_bar(self, entry);
        rows.is_block = without_bar.is_some() || matches!(node.style(), Some(Style::Literal { .. }));
        match (&node.kind, without_bar) {
            _ if rows.is_block && !self.allows_block => findings.push(traps::block_for_list(self, entry)),
            (_, Some((meant, finding))) => {
                rows.rows = meant;
                findings.push(finding);
            }
            (Kind::List { items, flow }, _) => rows.rows = self.list(items, *flow, findings),
            (Kind::Scalar { text, style: Style::Literal { indent } }, _) => {
                rows.rows = self.block(node, text, *indent);
                findings.extend(traps::rows_lost_from_block(self, entry, &mut rows.rows));
            }
            (Kind::Empty | Kind::Broken, _) => {}
            _ => findings.push(Finding::new(
                &SCHEMA,
                rows.key,
                format!("`grid` must be a list of rows, but it is {}", describe_node(node)),
            )),
        }
        rows.width = if rows.is_block && self.looks_trimmed(&rows.rows) {
            rows.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
        } else {
            usual_width(&rows.rows)
        };
        let is_broken = node.kind == Kind::Broken || node.items().iter().any(|item| item.kind == Kind::Broken);
        if rows.width == 0 && findings.len() == reported && !is_broken {
            findings.push(Finding::new(
                &GRID_SHAPE,
                rows.key,
                "the grid is empty; write its rows below, like `- \"#####\"`",
            ));
        }
        if findings.len() == reported && !is_broken {
            findings.extend((0..rows.rows.len()).filter_map(|y| self.ragged(&rows, y)));
            rows.is_sound = findings.len() == reported;
        }
        rows
    }

    /// One finding for each character that is no tile. `more_fixes` may offer to give it a meaning.
    pub fn unknown_tiles(&self, rows: &Rows, more_fixes: impl Fn(char) -> Vec<Fix>) -> Vec<Finding> {
        let mut places: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
        for (pos, cell) in rows.cells().filter(|(_, cell)| !(self.is_tile)(cell.character)) {
            places.entry(cell.character).or_default().push(pos);
        }
        let report = |(character, cells): (char, Vec<Pos>)| {
            let what = match character {
                '\t' => "a tab".to_owned(),
                '\u{a0}' => "a no-break space".to_owned(),
                ' ' => "a space".to_owned(),
                _ if character.is_ascii_graphic() || character.is_alphanumeric() => quoted(character),
                _ => format!("{} (U+{:04X})", quoted(character), u32::from(character)),
            };
            let message =
                format!("{what} at {} is not a tile; replace it, or give it a meaning under `tiles`", cells[0]);
            let other_case = [character.to_ascii_uppercase(), character.to_ascii_lowercase()];
            let replacements =
                other_case.into_iter().filter(|&other| (self.is_tile)(other)).map(|other| (other, quoted(other)));
            let ground = self.ground.first().map(|&ground| (ground, quoted(ground)));
            let replace = |(other, name): (char, String)| {
                Fix::new(
                    format!("Replace {what} with {name}"),
                    rows.paint(self.source, cells.iter().map(|&pos| (pos, other))),
                )
            };
            rows.finding_at(&UNKNOWN_TILE, cells[0], message)
                .detail("character", character.to_string())
                .related(cells[1..].iter().map(|&pos| rows.range_of(pos)), "also here")
                .fixes(replacements.map(replace))
                .fixes(if character.is_whitespace() { Vec::new() } else { more_fixes(character) })
                .fixes(ground.map(replace))
        };
        places.into_iter().map(report).collect()
    }

    /// Reports a grid that is over the size limit. This looks only at the text, before a huge grid can cost any memory.
    fn oversized(&self, entry: &Entry) -> Option<Finding> {
        let node = &entry.value;
        let lines = node.text().into_iter().flat_map(|text| text.trim_end().lines());
        let lengths =
            node.items().iter().filter_map(Node::text).chain(lines).map(|row| row.chars().take(1 << 12).count());
        let (height, width) = lengths.fold((0, 0), |(height, width), length| (height + 1, length.max(width)));
        let is_grid = !matches!(node.style(), Some(Style::Plain | Style::Folded));
        (is_grid && width.max(height) > self.largest_side).then(|| {
            let message = format!("the grid is over the limit of {} cells a side", self.largest_side);
            Finding::new(&GRID_SHAPE, entry.key.range, message)
        })
    }

    fn list(&self, items: &[Node], flow: bool, findings: &mut Vec<Finding>) -> Vec<Row> {
        let read = |item: &Node| {
            let cells = item.characters(self.source).into_iter().map(|(character, range)| Cell { character, range });
            let style = item.style().filter(|style| !matches!(style, Style::Literal { .. })).unwrap_or(Style::Plain);
            Row { range: item.range, style, cells: cells.collect() }
        };
        let mut rows: Vec<_> = items.iter().map(read).collect();
        if !flow {
            findings.extend(traps::unquoted_rows(self, items, &mut rows));
        } else if let Some(item) = items.iter().find(|item| item.meaning() != Some(Meaning::Text)) {
            let message = format!("a row must be text in quotes, but this is {}", describe_node(item));
            findings.push(Finding::new(&GRID_SHAPE, item.range, message));
        }
        rows
    }

    fn block(&self, node: &Node, text: &str, indent: usize) -> Vec<Row> {
        let first_line = self.source.line_of(node.range.start) + 1;
        let lines = text.trim_end_matches('\n').split('\n').zip(first_line..).skip_while(|(row, _)| row.is_empty());
        let row = |(row, line): (&str, usize)| {
            let end = self.source.line_range(line).end;
            let is_verbatim = !node.is_alias && self.source.line(line).ends_with(row);
            if is_verbatim {
                return Row::verbatim(self.source, TextRange::new(end - row.len(), end), Style::Literal { indent });
            }
            let cells = row.chars().map(|character| Cell { character, range: node.range });
            Row { range: node.range, style: Style::DoubleQuoted, cells: cells.collect() }
        };
        lines.map(row).collect()
    }

    fn ragged(&self, rows: &Rows, y: usize) -> Option<Finding> {
        let row = &rows.rows[y];
        let (length, width) = (row.cells.len(), rows.width);
        if length == width {
            return None;
        }
        let mut message = format!("row {y} has {}, but the grid is {width} wide", count(length, "cell"));
        let range = if length > width { row.cells[width].range.cover(row.cells[length - 1].range) } else { row.range };
        let looks_trimmed = rows.is_block && self.looks_trimmed(&rows.rows);
        if looks_trimmed {
            message += "; it looks as if an editor trimmed its trailing spaces, which `_` prevents";
        }
        let fix = if length > width { self.shorten(row, width) } else { self.lengthen(rows, row, looks_trimmed) };
        Some(
            Finding::new(&GRID_SHAPE, range, message)
                .detail("row", y)
                .detail("length", length)
                .detail("width", width)
                .fixes(fix),
        )
    }

    /// Whether an editor seems to have trimmed the rows' trailing spaces, which leaves no row that ends in a space. A
    /// single long row, or a single odd row among rows that all end alike, is taken for a typo instead.
    fn looks_trimmed(&self, rows: &[Row]) -> bool {
        let last = |row: &Row| row.cells.last().map(|cell| cell.character);
        let usual = usual_width(rows);
        let longest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let odd_rows = rows.iter().filter(|row| row.cells.len() != usual).count();
        let is_walled = rows.iter().all(|row| last(row) == last(&rows[0])) && odd_rows <= 1;
        let is_one_long_row = odd_rows == 1 && longest > usual;
        !is_walled && !is_one_long_row && rows.iter().all(|row| last(row) != Some(' '))
    }

    /// The column of the last keystroke, if it was in this row.
    fn edited_column(&self, row: &Row) -> Option<usize> {
        let typed = self.source.change?.inserted;
        row.range.touches(typed.start).then(|| row.cells.partition_point(|cell| cell.range.start < typed.start))
    }

    /// The fix for a row that is too long. It removes the ground nearest to the last keystroke, so that typing a tile
    /// ends up replacing a cell.
    fn shorten(&self, row: &Row, width: usize) -> Option<Fix> {
        let mut characters = row.characters();
        let column = self.edited_column(row).unwrap_or(characters.len());
        let mut title = "Remove the extra cells";
        while characters.len() > width {
            let ground = (0..characters.len()).filter(|&x| self.ground.contains(&characters[x]));
            match ground.min_by_key(|&x| (x.abs_diff(column), x < column)) {
                Some(x) => (title, _) = ("Remove empty cells to fit the grid", characters.remove(x)),
                None => _ = characters.pop(),
            }
        }
        Some(Fix::new(title, row.rewrite(self.source, &characters)))
    }

    fn lengthen(&self, rows: &Rows, row: &Row, looks_trimmed: bool) -> Option<Fix> {
        let mut characters = row.characters();
        let is_solid = characters.len() > 1 && characters.iter().all(|&character| character == characters[0]);
        let usual = rows.cells().map(|(_, cell)| cell.character).find(|character| self.ground.contains(character));
        let last_ground = characters.iter().rposition(|character| self.ground.contains(character));
        let inside_wall = last_ground.map_or(characters.len().saturating_sub(1), |x| x + 1);
        let typed_at = self.edited_column(row);
        let column = typed_at.unwrap_or(if looks_trimmed { characters.len() } else { inside_wall });
        let at_edge = rows.is_block && (column == 0 || column == characters.len());
        let preferred = if at_edge { None } else { usual };
        let filler = match preferred.or(self.ground.first().copied()) {
            _ if is_solid && typed_at.is_none() && !looks_trimmed => characters[0],
            filler => filler?,
        };
        characters.splice(column..column, std::iter::repeat_n(filler, rows.width - row.cells.len()));
        Some(Fix::new(format!("Pad the row to {}", count(rows.width, "cell")), row.rewrite(self.source, &characters)))
    }
}

/// The most common row length. In a tie the longer length is chosen, since padding a row loses nothing.
pub(super) fn usual_width<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let mut tally = HashMap::new();
    for row in rows.into_iter().filter(|row| !row.cells.is_empty()) {
        *tally.entry(row.cells.len()).or_insert(0) += 1;
    }
    tally.into_iter().max_by_key(|&(length, rows)| (rows, length)).map_or(0, |(length, _)| length)
}
