//! Recovers from syntax errors. The line at fault is replaced with spaces, which keeps every offset, and the text is
//! parsed again.

use granit_parser::ErrorKind;

use super::build::build;
use super::events::{ParseStop, missing_space};
use super::tree::{SyntaxError, Tree};
use crate::base::{Source, TextRange};

/// How many bytes the attempts may read in all, so that a large broken file stays quick.
const MOST_BYTES_REPARSED: usize = 1 << 20;
const MOST_ERRORS: usize = 32;

pub fn parse(source: &Source) -> Tree {
    let (mut text, mut errors) = without_controls(source.text());
    let mut masked = Vec::new();
    let mut attempts = MOST_BYTES_REPARSED / (text.len() + 1);
    let (mut tree, mut stop) = build_with_spaces(source, &text, &masked, Vec::new(), &mut attempts);
    while let Some(current) = stop.take() {
        let (offset, kind, message) = match current {
            ParseStop::Syntax { offset, kind, message } => (offset, kind, message),
            ParseStop::Refused(error) => {
                errors.push(error);
                tree.truncated = true;
                break;
            }
        };
        let repair = likely_causes(source, &text, offset).into_iter().find_map(|cause| {
            if attempts == 0 || errors.len() >= MOST_ERRORS {
                return None;
            }
            attempts -= 1;
            let mut blanked = text.clone();
            blanked.replace_range(cause.start..cause.end, &" ".repeat(cause.len()));
            let masked = [masked.as_slice(), &[cause]].concat();
            let (tree, stop) = build_with_spaces(source, &blanked, &masked, tree.missing_spaces.clone(), &mut attempts);
            let stuck = matches!(&stop, Some(ParseStop::Syntax { offset: next, .. })
                if source.line_of(*next) <= source.line_of(cause.start)
                    || (*next == offset && !is_open(&text.as_str()[cause])));
            (!stuck).then_some((cause, blanked, masked, tree, stop))
        });
        let Some((cause, blanked, all_masked, next_tree, next_stop)) = repair else {
            errors.push(describe(source, source.rest_of_line(offset), &kind, &message));
            tree.truncated = true;
            break;
        };
        errors.push(describe(source, cause, &kind, &message));
        (text, masked, tree, stop) = (blanked, all_masked, next_tree, next_stop);
    }
    tree.errors.extend(errors);
    tree.errors.sort_by_key(|error| error.range);
    tree
}

/// Builds the tree, starting again each time that the parser stops only for want of a space.
fn build_with_spaces(
    source: &Source,
    text: &str,
    masked: &[TextRange],
    mut spaces: Vec<usize>,
    attempts: &mut usize,
) -> (Tree, Option<ParseStop>) {
    loop {
        let (tree, stop) = build(source, text, masked, &spaces);
        match stop.as_ref().and_then(|stop| missing_space(source, text, stop)) {
            Some(offset) if *attempts > 0 && spaces.last() < Some(&offset) => spaces.push(offset),
            _ => return (tree, stop),
        }
        *attempts -= 1;
    }
}

/// Replaces each control character with `?`, and reports it. They cannot be seen, and the parser's own error would
/// point at something else.
fn without_controls(text: &str) -> (String, Vec<SyntaxError>) {
    let is_forbidden = |character: char| character.is_control() && !matches!(character, '\t' | '\n' | '\r' | '\u{85}');
    let mut blanked = text.to_owned();
    let mut errors = Vec::new();
    for (offset, character) in text.char_indices().filter(|&(_, character)| is_forbidden(character)) {
        let range = TextRange::sized(offset, character.len_utf8());
        blanked.replace_range(range.start..range.end, &"?".repeat(range.len()));
        if errors.len() < MOST_ERRORS {
            let message =
                format!("YAML does not allow the control character U+{:04X}; delete it", u32::from(character));
            errors.push(SyntaxError { range, message });
        }
    }
    (blanked, errors)
}

/// The ranges that may have caused an error noticed at `offset`, likeliest first. A line's value comes before the whole
/// line, so that its key is kept if possible.
fn likely_causes(source: &Source, text: &str, offset: usize) -> Vec<TextRange> {
    let content = |line: usize| {
        let range = source.line_range(line);
        let rest = text[range].trim_start_matches([' ', '\u{feff}']);
        Some(TextRange::sized(range.end - rest.len(), rest.trim_end().len())).filter(|range| !range.is_empty())
    };
    let lines = || (0..=source.line_of(offset)).rev().filter_map(content).filter(|&line| !text[line].starts_with('#'));
    let values = || lines().map(|line| value_of(text, line)).filter(|value| !value.is_empty());
    // The parser only notices an open quote or bracket lines later. A bracket that is closed on the lines below is not
    // the cause.
    let closes_below = |value: TextRange| {
        let below = (source.line_of(value.end) + 1..source.line_count()).map_while(|line| {
            let line = source.line_range(line);
            text[line].starts_with([' ', ']', '}']).then_some(line.end)
        });
        !text[value].starts_with(['"', '\'']) && below.last().is_some_and(|end| !is_open(&text[value.start..end]))
    };
    let unclosed = values().take(MOST_ERRORS).filter(|&value| is_open(&text[value]) && !closes_below(value));
    let mut causes: Vec<_> = unclosed.take(2).collect();
    let mut nearest: Vec<_> = lines().take(2).collect();
    if nearest.is_empty() {
        nearest.extend(content(source.line_of(offset)));
    }
    // A key without its colon runs on into the next line, and the parser reports the error there.
    if let [line, before] = nearest[..]
        && value_of(text, before) == before
        && value_of(text, line) != line
    {
        nearest.reverse();
    }
    for range in nearest.into_iter().flat_map(|line| [value_of(text, line), line]) {
        if !range.is_empty() && !causes.contains(&range) {
            causes.push(range);
        }
    }
    causes
}

/// What follows a line's `- ` and `key: `.
fn value_of(text: &str, line: TextRange) -> TextRange {
    let mut rest = &text[line];
    if let Some(item) = rest.strip_prefix('-').filter(|item| item.is_empty() || item.starts_with(' ')) {
        rest = item.trim_start();
    }
    if let Some((key, value)) = rest.split_once(": ").or_else(|| Some((rest.strip_suffix(':')?, "")))
        && !is_open(key)
    {
        rest = value.trim_start();
    }
    TextRange::new(line.end - rest.len(), line.end)
}

/// Whether a value opens a quote or a bracket that it does not close.
fn is_open(value: &str) -> bool {
    if !value.starts_with(['"', '\'', '[', '{']) {
        return false;
    }
    let mut quote = None;
    let mut depth = 0;
    let mut previous = ' ';
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some('"'), '\\') => _ = characters.next(),
            (Some(open), _) if character == open => quote = None,
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(character),
            (None, '#') if previous == ' ' => _ = characters.find(|&next| next == '\n'),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => {}
        }
        previous = character;
    }
    quote.is_some() || depth > 0
}

fn describe(source: &Source, range: TextRange, kind: &ErrorKind, parser_message: &str) -> SyntaxError {
    let blamed = &source.text()[range];
    let line = source.line(source.line_of(range.start));
    let indentation = &line[..line.len() - line.trim_start().len()];
    let is_whole_line = blamed == line.trim() && !blamed.starts_with('-');
    let message = match kind {
        _ if indentation.contains('\t') => "this line is indented with a tab; YAML takes only spaces",
        _ if indentation.contains('\u{a0}') => "this line is indented with no-break spaces; retype them as spaces",
        _ if is_open(blamed) && blamed.starts_with(['[', '{']) => "this bracket is never closed",
        _ if is_open(blamed) => "this quote is never closed",
        ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => {
            "a leading `*` or `&` means an alias or anchor, and this names none; put the text in quotes"
        }
        _ if line.contains(":\u{a0}") => "a no-break space follows the colon; retype it as a space",
        _ if is_whole_line && !blamed.contains(": ") && blamed.trim_end_matches(':').contains(':') => {
            "expected `key: value` on this line, with a space after the colon"
        }
        _ if is_whole_line && !blamed.contains(": ") && !blamed.ends_with(':') => "expected `key: value` on this line",
        ErrorKind::MappingValueNotAllowed if !is_whole_line => "text that contains `: ` must be in quotes",
        ErrorKind::MappingValueNotAllowed
        | ErrorKind::ExpectedBlockMappingKey
        | ErrorKind::ExpectedBlockSequenceEntry => {
            "this line does not line up with the lines around it; check its indentation"
        }
        _ => parser_message,
    };
    SyntaxError { range, message: message.to_owned() }
}
