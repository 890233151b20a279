//! Detects traps: valid YAML that silently damages a grid. Each trap gets a finding with a fix, and the rows that were
//! meant are recovered.

use super::check::describe_node;
use super::rows::{Row, RowReader, usual_width};
use super::scalar::Meaning;
use super::tree::{Entry, Kind, Node, Style};
use super::{GRID_SHAPE, SCHEMA, edit};
use crate::base::{Finding, Fix, Source, TextEdit, TextRange};

/// Reports the rows that YAML misreads for lack of quotes, such as `- ####`, `- .S #G`, `- 1001` and `- *  S`, and puts
/// what was meant into `rows`.
pub fn unquoted_rows(reader: &RowReader<'_>, items: &[Node], rows: &mut [Row]) -> Vec<Finding> {
    let source = reader.source;
    let misreadings: Vec<_> = items.iter().map(|item| unquoted_row(reader, item)).collect();
    let intact_width =
        usual_width(rows.iter().zip(&misreadings).filter(|(_, misreading)| misreading.is_none()).map(|(row, _)| row));
    let mut trapped = Vec::new();
    for ((row, item), misreading) in rows.iter_mut().zip(items).zip(misreadings) {
        let Some((range, trap, cause)) = misreading else { continue };
        let is_real_comment = item.meaning() == Some(Meaning::Text) && row.cells.len() == intact_width;
        if !is_real_comment {
            *row = Row::verbatim(source, range, Style::Plain);
            let quote = TextEdit::replace(range, edit::scalar(&source.text()[range], Style::DoubleQuoted));
            trapped.push((
                Finding::new(&GRID_SHAPE, range, format!("{cause}; put the row in quotes")).detail("trap", trap),
                quote,
            ));
        }
    }
    let all =
        (trapped.len() > 1).then(|| Fix::new("Quote all such rows", trapped.iter().map(|(_, quote)| quote.clone())));
    trapped.into_iter().map(|(finding, quote)| finding.fixes(all.clone()).fix("Quote this row", [quote])).collect()
}

/// If YAML may have misread a row, returns the row's range, the name of the trap and the cause for the message.
fn unquoted_row(reader: &RowReader<'_>, item: &Node) -> Option<(TextRange, &'static str, String)> {
    let whole = trimmed(reader.source, reader.source.rest_of_line(item.range.start));
    let written = &reader.source.text()[whole];
    let is_all_tiles = written.chars().all(reader.is_tile);
    let is_cut = written.len() > item.range.len() && is_all_tiles && !item.is_alias;
    let (range, trap, cause) = match (&item.kind, item.meaning()) {
        _ if written.chars().count() > reader.largest_side && item.meaning() != Some(Meaning::Text) => {
            (TextRange::empty(whole.start), "not_text", "YAML does not read this row as text".to_owned())
        }
        (Kind::Empty, _) if written.starts_with('#') => {
            (whole, "comment", "YAML takes this row for a comment".to_owned())
        }
        (Kind::Empty, _) => return None,
        (Kind::Scalar { style: Style::Plain, .. }, _) if is_cut => {
            (whole, "cut", "YAML cuts this row at the `#` and takes the rest for a comment".to_owned())
        }
        (_, Some(Meaning::Text)) => return None,
        (Kind::Broken, _) if is_all_tiles => {
            (whole, "not_text", "YAML takes this row's first tile for syntax".to_owned())
        }
        (Kind::Broken, _) => return None,
        (Kind::Scalar { .. }, _) => (item.range, "not_text", format!("YAML reads this row as {}", describe_node(item))),
        _ => (whole, "not_text", format!("YAML reads this row as {}", describe_node(item))),
    };
    Some((range, trap, cause))
}

/// Detects rows under `grid:` or `grid: >`, which YAML drops as comments or joins into one line. Returns the rows that
/// were meant, and the finding.
pub fn block_without_bar(reader: &RowReader<'_>, entry: &Entry) -> Option<(Vec<Row>, Finding)> {
    let source = reader.source;
    let node = &entry.value;
    let key_line = source.rest_of_line(entry.key.range.end);
    let colon = key_line.start + source.text()[key_line].find(':')?;
    let after_colon = source.text()[colon + 1..key_line.end].trim();
    let (range, trap, message, bar) = match node.style() {
        Some(Style::Folded) if !node.is_alias => {
            let range = TextRange::sized(node.range.start, 1);
            (range, "folded", "`>` joins the rows into one line; `|` keeps them apart", TextEdit::replace(range, "|"))
        }
        _ if !matches!(node.kind, Kind::List { .. }) && (after_colon.is_empty() || after_colon.starts_with('#')) => {
            let message = "without a `|` after `grid:`, YAML joins these rows and drops those that start with `#`";
            (entry.key.range, "missing_bar", message, TextEdit::insert(colon + 1, " |"))
        }
        _ => return None,
    };
    let rows = rows_below(reader, entry);
    let is_map =
        |row: &Row| row.cells.iter().filter(|cell| (reader.is_tile)(cell.character)).count() * 2 > row.cells.len();
    let finding = Finding::new(&GRID_SHAPE, range, message).detail("trap", trap).fix("Write `grid: |`", [bar]);
    (trap == "folded" || rows.first().is_some_and(is_map)).then_some((rows, finding))
}

/// The finding for a grid that is written as a block, in a format whose game takes only a list.
pub fn block_for_list(reader: &RowReader<'_>, entry: &Entry) -> Finding {
    let source = reader.source;
    let rows = rows_below(reader, entry);
    let items = rows.iter().map(|row| {
        TextEdit::replace(row.range, format!("- {}", edit::scalar(&source.text()[row.range], Style::DoubleQuoted)))
    });
    let header = TextEdit::replace(source.rest_of_line(entry.key.range.end), ":");
    Finding::new(&SCHEMA, entry.key.range, "`grid` must be a list of rows in quotes; the game does not read a block")
        .fix("Write the rows as a list", std::iter::once(header).chain(items))
}

/// Reports the rows that YAML left out of a block, and adds them to `rows`. A row that is indented less than the first
/// ends the block, and does so without an error if it starts with `#`.
pub fn rows_lost_from_block(reader: &RowReader<'_>, entry: &Entry, rows: &mut Vec<Row>) -> Option<Finding> {
    let source = reader.source;
    let Style::Literal { indent } = entry.value.style()? else { return None };
    let first = source.line_of(rows.first()?.range.start);
    let after = source.line_of(rows.last()?.range.end) + 1;
    let width = usual_width(rows.iter());
    let looks_like_row = |line: &usize| {
        let content = source.line(*line).trim_start_matches(' ');
        let is_indented = content.len() < source.line(*line).len();
        !content.is_empty() && content.chars().all(reader.is_tile) && (is_indented || content.chars().count() == width)
    };
    let lost = (after..source.line_count()).take(reader.largest_side).take_while(looks_like_row).count();
    if lost == 0 || entry.value.is_alias {
        return None;
    }
    let lines = first..after + lost;
    let indent_of = |line: usize| edit::indentation(source, source.line_start(line)).len();
    let least = lines.clone().map(indent_of).min()?;
    let length_from = |line: usize, column: usize| source.line(line).chars().count().saturating_sub(column);
    // Either the first row starts with ice, which YAML took for indentation, or the lost rows slipped to the left.
    let starts_with_ice = least > 0 && lines.clone().all(|line| length_from(line, least) == length_from(first, least));
    let fix = match reader.ground.first() {
        Some(ground) if starts_with_ice => {
            let spaces = TextRange::new(source.line_start(first) + least, source.line_start(first) + indent_of(first));
            Fix::new(
                format!("Start the first row with `{ground}`"),
                [TextEdit::replace(spaces, ground.to_string().repeat(spaces.len()))],
            )
        }
        _ => {
            let shallow = lines.clone().filter(|&line| indent_of(line) < indent);
            let indents =
                shallow.map(|line| TextEdit::insert(source.line_start(line), " ".repeat(indent - indent_of(line))));
            Fix::new("Line the rows up with the first", indents)
        }
    };
    let margin = |line: usize| if starts_with_ice { least } else { indent.min(indent_of(line)) };
    *rows = lines.map(|line| row_from(source, line, margin(line))).collect();
    let message =
        "this row is indented less than the first, so YAML ends the grid above it and takes a `#` for a comment";
    let range = trimmed(source, source.line_range(after));
    Some(Finding::new(&GRID_SHAPE, range, message).detail("trap", "indentation").fixes([fix]))
}

/// The lines below a key that are indented more than it is, as rows.
fn rows_below(reader: &RowReader<'_>, entry: &Entry) -> Vec<Row> {
    let source = reader.source;
    let indent_of = |line: usize| edit::indentation(source, source.line_start(line)).len();
    let key_line = source.line_of(entry.key.range.start);
    let below = (key_line + 1..source.line_count()).take(reader.largest_side);
    let fits = |line: usize| source.line(line).len() <= reader.largest_side * 8;
    let lines: Vec<_> = below.take_while(|&line| indent_of(line) > indent_of(key_line) && fits(line)).collect();
    let margin = lines.iter().map(|&line| indent_of(line)).min().unwrap_or(0);
    lines.into_iter().map(|line| row_from(source, line, margin)).collect()
}

fn row_from(source: &Source, line: usize, indent: usize) -> Row {
    Row::verbatim(source, source.rest_of_line(source.line_start(line) + indent), Style::Literal { indent })
}

fn trimmed(source: &Source, range: TextRange) -> TextRange {
    let rest = source.text()[range].trim_start();
    TextRange::sized(range.end - rest.len(), rest.trim_end().len())
}
