//! Finds the lines of a text that are drawn like a map, whatever YAML makes of them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::schema::LARGEST_SIDE;
use crate::base::{Source, TextRange};
use crate::yaml::{Style, Tree};

/// The most lines of text that may touch a map.
const MOST_CAPTIONS: usize = 20;

pub type Line<'a> = (TextRange, &'a str);

/// The rows of a map, with the text that they stand in.
pub struct Drawing {
    pub range: TextRange,
    pub rows: Vec<Vec<char>>,
    /// How many characters before each row were taken for an indent.
    pub margin: usize,
}

/// The map of a file that is only a list of rows in quotes.
pub fn listed(tree: &Tree) -> Option<Drawing> {
    let root = tree.root.as_ref().filter(|root| (1..=LARGEST_SIDE).contains(&root.items().len()))?;
    let rows = root.items().iter().map(|item| match item.style()? {
        Style::SingleQuoted | Style::DoubleQuoted => Some(item.text()?.chars().collect()),
        _ => None,
    });
    Some(Drawing { range: root.range, rows: rows.collect::<Option<_>>()?, margin: 0 })
}

/// The longest run of lines that could be rows. It reads the text, since YAML takes some rows for comments or syntax.
pub fn longest(lines: &[Line<'_>]) -> Option<Drawing> {
    let run = lines.split(|(_, line)| !is_row(line)).map(without_captions).min_by_key(|run| Reverse(run.len()))?;
    // Indented lines below a key are its value.
    let is_value = run.iter().all(|(_, line)| line.starts_with(' '))
        && lines.iter().any(|(_, line)| line.contains(':') && !line.starts_with('#'));
    if is_value { None } else { of_lines(run) }
}

/// The rows that some lines start with.
pub fn leading(lines: &[Line<'_>]) -> Option<Drawing> {
    of_lines(lines.split(|(_, line)| !is_row(line)).next()?)
}

fn is_row(line: &str) -> bool {
    let is_yaml = line.contains([':', '"', '\'']) || line.trim_end() == "---";
    // A line of spaces can be a row of ice.
    let is_blank = line.len() < 2 && line.trim().is_empty();
    // Forums put a map between such lines.
    let is_fence = line.trim_start().starts_with("```") || ["~~~", "[code]", "[/code]"].contains(&line.trim());
    !is_yaml && !is_blank && !is_fence && !is_remark(line) && line.len() <= LARGEST_SIDE * 8
}

fn of_lines(run: &[Line<'_>]) -> Option<Drawing> {
    // A quotation in an e-mail or a forum has `>` before each row.
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '>']).len();
    let margin = run.iter().filter(|(_, line)| !line.trim().is_empty()).map(|(_, line)| indent(line)).min()?;
    if run.len() > LARGEST_SIDE {
        return None;
    }
    let rows = || run.iter().map(|(_, line)| line.get(margin..).unwrap_or_default());
    // Spaces at the end of a row are cells only in a map that has spaces elsewhere, and only up to its last column.
    let has_spaces = rows().any(|row| row.trim_end().contains(' '));
    let width = rows().map(|row| row.trim_end().chars().count()).max()?;
    let rows = rows().map(|row| if has_spaces { row } else { row.trim_end() }.chars().take(width).collect()).collect();
    Some(Drawing { range: run[0].0.cover(run[run.len() - 1].0), rows, margin })
}

/// A run of lines without those at its ends that are no rows: words, a size such as `6 5`, or a ruled line.
fn without_captions<'a, 'b>(mut run: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let is_caption = |line: &str, others: &[Line<'_>]| {
        let others = || others.iter().take(LARGEST_SIDE).map(|&(_, other)| other);
        let is_word = |word: &str| BTreeSet::from_iter(word.chars()).len() >= 3;
        let has_word = !line.contains('#') && line.split(|it: char| !it.is_ascii_lowercase()).any(is_word);
        let is_foreign =
            line.split_whitespace().flat_map(str::chars).all(|it| others().all(|other| !other.contains(it)));
        let is_as_wide = others().any(|other| other.chars().count() == line.chars().count());
        if line.trim().is_empty() {
            return !is_as_wide || others().all(|other| !other.trim().contains(' '));
        }
        has_word || (others().count() > 1 && is_foreign && !is_as_wide)
    };
    for _ in 0..MOST_CAPTIONS {
        run = match run {
            [(_, first), others @ ..] if is_caption(first, others) => others,
            [others @ .., (_, last)] if is_caption(last, others) => others,
            _ => break,
        };
    }
    run
}

/// Each line with its range, without the byte order mark.
pub fn lines(source: &Source) -> impl Iterator<Item = Line<'_>> {
    (0..source.line_count()).map(|number| {
        let line = source.line(number).trim_start_matches('\u{feff}');
        let end = source.line_range(number).end;
        (TextRange::new(end - line.len(), end), line)
    })
}

pub fn has_key(line: &str, key: &str) -> bool {
    line.split_once(':').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case(key))
}

/// Whether a line is a comment in words, rather than a row that starts with a wall.
fn is_remark(line: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
    line.strip_prefix("# ").is_some_and(|rest| !rest.trim_end().ends_with('#') && rest.split(' ').any(is_word))
}
