//! Edits that keep a file's comments, quoting and line ends.

use super::pyyaml::Python;
use super::scalar::{Meaning, meaning_of};
use super::schema::Mapping;
use super::tree::{Entry, Kind, Node, Style, Tree};
use crate::base::{Source, TextEdit, TextRange};

/// The edit that gives a top-level key a one-line value, written as YAML. A new key goes where `order` lists it.
pub fn set_key(source: &Source, tree: &Tree, order: &Mapping, key: &str, value: &str) -> Option<TextEdit> {
    if let Some(entry) = tree.entry(key).filter(|entry| !entry.is_merged) {
        return set_value(source, tree, entry, value);
    }
    let root = tree.root.as_ref()?;
    let rank = |key: &str| order.fields.iter().position(|field| field.key.eq_ignore_ascii_case(key));
    let written = || tree.entries().iter().filter(|entry| !entry.is_merged);
    let next = written().find(|entry| rank(entry.name()) > rank(key));
    if root.is_flow() {
        return Some(TextEdit::insert(written().next_back()?.value.range.end, format!(", \"{key}\": {value}")));
    }
    let indent = indentation(source, written().next()?.key.range.start);
    let newline = source.newline();
    Some(match next {
        Some(next) => {
            TextEdit::insert(start_with_comments(source, tree, next), format!("{indent}{key}: {value}{newline}"))
        }
        None => TextEdit::insert(end_of_lines(source, root), format!("{newline}{indent}{key}: {value}")),
    })
}

fn set_value(source: &Source, tree: &Tree, entry: &Entry, value: &str) -> Option<TextEdit> {
    let node = &entry.value;
    let is_word = value.chars().all(|character| character.is_alphanumeric() || character == '_');
    let (range, mut text) = match node.kind {
        Kind::Empty => (node.range, format!(" {value}")),
        Kind::Scalar { style: Style::SingleQuoted | Style::DoubleQuoted, .. } if is_word => {
            (node.inner_range(), value.to_owned())
        }
        Kind::List { flow: false, .. } | Kind::Map { flow: false, .. } if !node.is_alias => {
            (TextRange::new(entry.key.range.end, node.range.end), format!(": {value}"))
        }
        _ => (node.range, value.to_owned()),
    };
    // Comments inside the old value move to lines of their own below the new one.
    for &comment in tree.comments.iter().filter(|comment| range.contains(comment.start)) {
        text += &format!("{}{}", source.newline(), &source.text()[comment]);
    }
    (source.text()[range] != text).then(|| TextEdit::replace(range, text))
}

/// Where an entry's lines begin, counting the comment lines directly above it unless they head the file.
fn start_with_comments(source: &Source, tree: &Tree, entry: &Entry) -> usize {
    let key_line = source.line_of(entry.key.range.start);
    let is_comment = |line: &usize| {
        let content = source.line_range(*line).end - source.line(*line).trim_start().len();
        tree.comments.binary_search_by_key(&content, |comment| comment.start).is_ok()
    };
    let is_first = tree.entries().first().is_some_and(|first| first.key.range == entry.key.range);
    let line = if is_first { key_line } else { (0..key_line).rev().take_while(is_comment).last().unwrap_or(key_line) };
    source.line_range(line).end - source.line(line).trim_start_matches('\u{feff}').len()
}

/// The end of a node's last line. Rows of nothing but spaces at the end of a block belong to it.
fn end_of_lines(source: &Source, node: &Node) -> usize {
    let last = source.line_of(node.range.end);
    let spaces = (last + 1..source.line_count()).take_while(|&line| source.line(line).trim().is_empty());
    source.line_range(spaces.filter(|&line| !source.line(line).is_empty()).last().unwrap_or(last)).end
}

/// Adds a comment as the file's first line.
pub fn add_heading(source: &Source, text: &str) -> TextEdit {
    let start = source.text().len() - source.text().trim_start_matches('\u{feff}').len();
    TextEdit::insert(start, format!("# {text}{}", source.newline()))
}

/// The spaces that start the line of `offset`.
pub fn indentation(source: &Source, offset: usize) -> &str {
    let line = source.line(source.line_of(offset));
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

/// Adds `key: value` to a mapping that has entries or is written in braces.
pub fn add_entry(source: &Source, map: &Node, key: &str, value: &str) -> Option<TextEdit> {
    let last = map.entries().iter().rfind(|entry| !entry.is_merged);
    match (map.is_flow(), last) {
        _ if map.is_alias => None,
        (true, Some(last)) => Some(TextEdit::insert(last.value.range.end, format!(", {key}: {value}"))),
        (true, None) => Some(TextEdit::insert(map.range.start + 1, format!("{key}: {value}"))),
        (false, last) => {
            let indent = indentation(source, last?.key.range.start);
            let line = format!("{}{indent}{key}: {value}", source.newline());
            Some(TextEdit::insert(source.rest_of_line(map.range.end).end, line))
        }
    }
}

/// Takes an entry out of its mapping, with its own lines or its comma.
pub fn remove_entry(source: &Source, map: &Node, entry: &Entry) -> Option<TextEdit> {
    let written: Vec<_> = map.entries().iter().filter(|entry| !entry.is_merged).map(Entry::range).collect();
    let range = entry.range();
    let index = written.iter().position(|&other| other == range)?;
    let removed = match (map.is_flow(), written.get(index + 1)) {
        _ if map.is_alias => return None,
        (true, Some(next)) => TextRange::new(range.start, next.start),
        (true, None) => {
            TextRange::new(index.checked_sub(1).map_or(range.start, |before| written[before].end), range.end)
        }
        (false, _) => TextRange::new(
            source.line_start(source.line_of(range.start)),
            source.line_start(source.line_of(range.end) + 1),
        ),
    };
    Some(TextEdit::replace(removed, ""))
}

/// Gives a scalar new text, in its own quoting where that can hold it.
pub fn set_text(source: &Source, node: &Node, text: &str) -> Option<TextEdit> {
    TextEdit::minimal(source.text(), node.range, &scalar(text, node.style().unwrap_or(Style::Plain)))
}

/// Writes `text` as a scalar in the given style, or in double quotes where that style cannot hold it.
pub fn scalar(text: &str, style: Style) -> String {
    let is_safe_unquoted = || {
        has_plain_characters(text) && meaning_of(text) == Meaning::Text && Python::of_plain(text) == Python::Str(text)
    };
    match style {
        Style::Plain | Style::Tagged if is_safe_unquoted() => text.to_owned(),
        Style::SingleQuoted if !text.contains(char::is_control) => format!("'{}'", text.replace('\'', "''")),
        // A JSON string is also a YAML one.
        _ => serde_json::Value::from(text).to_string(),
    }
}

/// Whether `text` is free of YAML's syntax. It may still need quotes, so as not to be read as a number or the like.
pub fn has_plain_characters(text: &str) -> bool {
    text.chars().all(|character| character.is_alphanumeric() || " _.#~*=-".contains(character))
        && !text.is_empty()
        && !text.starts_with([' ', '#', '*', '-'])
        && !text.ends_with(' ')
        && !text.contains(" #")
}
