//! Formats a file: keys go in the schema's order, the indent is two, and every comment stays with its key or item.

use super::edit;
use super::schema::Mapping;
use super::tree::{Entry, Kind, Node, Style, Tree};
use crate::base::{Source, TextRange};

/// How a game wants a value written.
pub enum Form {
    /// As it is written now, with only its indentation changed.
    AsItIs,
    /// On the key's line.
    Line(String),
    /// As a literal block.
    Block(Vec<String>),
    /// As a list, with each item in double quotes.
    QuotedItems,
}

/// Some lines of output, with the comments that belong to them.
struct Piece {
    /// The position of its top-level key in the schema.
    rank: usize,
    range: TextRange,
    lines: Vec<String>,
    above: Vec<TextRange>,
    beside: Option<TextRange>,
}

/// Returns the formatted text of a file. The tree must fit `order`, and have neither errors nor aliases.
pub fn format(source: &Source, tree: &Tree, order: &Mapping, form: impl Fn(&str) -> Form) -> String {
    let mut pieces: Vec<_> =
        tree.entries().iter().flat_map(|entry| pieces(source, tree, order, entry, &form)).collect();
    let text = |range: TextRange| source.text()[range].trim_end().to_owned();
    let is_blank = |line: usize| source.line(line).trim().is_empty();
    let first_line = pieces.first().map_or(source.line_count(), |first| source.line_of(first.range.start));
    let is_marker = |line: &usize| source.line(*line).trim_start_matches('\u{feff}').starts_with("---");
    let marker = (0..first_line).find(is_marker);
    // Comments that are set apart from the first key are about the file.
    let heading_end =
        (0..first_line).rfind(|line| is_blank(*line) || is_marker(line)).map_or(0, |line| source.line_start(line + 1));
    let mut lines = Vec::from_iter(marker.map(|_| "---".to_owned()));
    let mut footer = Vec::new();
    for &comment in &tree.comments {
        if comment.start < heading_end {
            lines.push(text(comment));
        } else if !attach(source, &mut pieces, comment) {
            footer.push(text(comment));
        }
    }
    let mut wants_blank_line = lines.last().is_some_and(|line| line.starts_with('#'));
    pieces.sort_by_key(|piece| piece.rank);
    for (index, piece) in pieces.iter().enumerate() {
        let indent = if piece.lines[0].starts_with(' ') { "  " } else { "" };
        let top =
            source.line_of(piece.above.first().map_or(piece.range.start, |first| first.start.min(piece.range.start)));
        // The blank line below the file's opening comments stays there, wherever the first key moves to.
        let had_blank_line = source.line_start(top) > heading_end && source.line(top - 1).is_empty();
        wants_blank_line |= index > 0 && indent.is_empty() && had_blank_line;
        lines.extend(std::mem::take(&mut wants_blank_line).then(String::new));
        lines.extend(piece.above.iter().map(|&comment| format!("{indent}{}", text(comment))));
        lines.push(
            piece
                .beside
                .map_or_else(|| piece.lines[0].clone(), |comment| format!("{} {}", piece.lines[0], text(comment))),
        );
        lines.extend(piece.lines[1..].iter().cloned());
    }
    let byte_order_mark = if source.text().starts_with('\u{feff}') { "\u{feff}" } else { "" };
    lines.iter().chain(&footer).fold(byte_order_mark.to_owned(), |all, line| all + line + source.newline())
}

/// Attaches a comment to the piece that it is beside or above. Returns `false` for a comment below the last piece.
fn attach(source: &Source, pieces: &mut [Piece], comment: TextRange) -> bool {
    let started = pieces.partition_point(|piece| piece.range.start < comment.start);
    let line = source.line_of(comment.start);
    let is_last = started == pieces.len();
    match pieces[..started].last_mut().filter(|piece| line <= source.line_of(piece.range.end)) {
        Some(piece) if piece.beside.is_none() && (piece.lines.len() == 1 || is_block_header(&piece.lines[0])) => {
            piece.beside = Some(comment)
        }
        Some(piece) => piece.above.push(comment),
        None if !is_last => pieces[started].above.push(comment),
        None => return false,
    }
    true
}

fn is_block_header(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(_, value)| value.starts_with(['|', '>']))
}

fn pieces(source: &Source, tree: &Tree, order: &Mapping, entry: &Entry, form: impl Fn(&str) -> Form) -> Vec<Piece> {
    let rank = order.fields.iter().position(|field| field.key.eq_ignore_ascii_case(entry.name())).unwrap_or_default();
    let key = order.fields[rank].key;
    let node = &entry.value;
    let piece = |range, lines| Piece { rank, range, lines, above: Vec::new(), beside: None };
    let whole = |mut lines: Vec<String>| {
        lines[0] = format!("{key}: {}", lines[0]).trim_end().to_owned();
        vec![piece(entry.range(), lines)]
    };
    let nested = |children: Vec<(TextRange, String)>| {
        let children = children.into_iter().map(|(range, line)| piece(range, vec![format!("  {line}")]));
        std::iter::once(piece(entry.key.range, vec![format!("{key}:")])).chain(children).collect()
    };
    // A list or mapping in brackets stays on one line, unless that would take a comment from its item.
    let collection = |flow: bool, [open, close]: [char; 2], dash: &str, children: Vec<(TextRange, String)>| {
        if flow && (children.is_empty() || !tree.comments.iter().any(|comment| node.range.contains(comment.start))) {
            let children = Vec::from_iter(children.into_iter().map(|(_, child)| child));
            whole(vec![format!("{open}{}{close}", children.join(", "))])
        } else {
            nested(children.into_iter().map(|(range, child)| (range, format!("{dash}{child}"))).collect())
        }
    };
    match (form(key), &node.kind) {
        (Form::Line(value), _) => whole(vec![value]),
        (Form::Block(rows), _) => {
            let header = if rows[0].starts_with(' ') { "|2" } else { "|" };
            whole(std::iter::once(header.to_owned()).chain(rows.iter().map(|row| format!("  {row}"))).collect())
        }
        (Form::QuotedItems, _) => {
            let quoted =
                |item: &Node| format!("- {}", edit::scalar(item.text().unwrap_or_default(), Style::DoubleQuoted));
            nested(node.items().iter().map(|item| (item.range, quoted(item))).collect())
        }
        (Form::AsItIs, Kind::Map { entries, flow }) => {
            let pair = |entry: &Entry| format!("{}: {}", one_line(source, &entry.key), one_line(source, &entry.value));
            collection(*flow, ['{', '}'], "", entries.iter().map(|entry| (entry.range(), pair(entry))).collect())
        }
        (Form::AsItIs, Kind::List { items, flow }) => {
            collection(*flow, ['[', ']'], "- ", items.iter().map(|item| (item.range, one_line(source, item))).collect())
        }
        (Form::AsItIs, _) => whole(reindented(source, node).unwrap_or_else(|| vec![one_line(source, node)])),
    }
}

fn one_line(source: &Source, node: &Node) -> String {
    let written = &source.text()[node.range];
    let is_simple = !written.contains(['\n', '\r'])
        && !matches!(node.style(), Some(Style::Literal { .. } | Style::Folded | Style::Tagged));
    if is_simple { written.to_owned() } else { edit::scalar(node.text().unwrap_or_default(), Style::DoubleQuoted) }
}

/// The lines of a multi-line scalar, indented by two. Returns `None` if that would change its value.
fn reindented(source: &Source, node: &Node) -> Option<Vec<String>> {
    let (first, last) = (source.line_of(node.range.start), source.line_of(node.range.end));
    let below = || (first + 1..=last).map(|line| source.line(line));
    let margin = below()
        .filter(|line| !line.trim().is_empty())
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()?;
    let mut head = &source.text()[source.rest_of_line(node.range.start)];
    if head.starts_with(['|', '>']) {
        head = head.split_whitespace().next()?;
    }
    let mut lines = vec![head.to_owned()];
    for line in first + 1..=last {
        let range = source.line_range(line);
        let rest = source.text()[range.start..range.end.min(node.range.end)].get(margin..).unwrap_or_default();
        lines.push(if rest.is_empty() { String::new() } else { format!("  {rest}") });
    }
    let again = Tree::parse(&Source::new("", format!("key: {}\n\nend:\n", lines.join("\n"))));
    let is_same = again.entry("key")?.value.text()?.trim_end_matches('\n') == node.text()?.trim_end_matches('\n')
        && !head.contains('+');
    is_same.then_some(lines)
}
