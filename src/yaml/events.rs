//! The parser's events, with their places in the text.
//!
//! The parser wants a space in a few places where other YAML readers do without one, as in `"##"# note` or `{a:[1]}`.
//! It is given a copy of the text with those spaces, and each place that it reports is mapped back.

use granit_parser::{ErrorKind, Event, Options, Parser, Span};

use super::tree::SyntaxError;
use crate::base::{Source, TextRange};

pub struct Located<'t> {
    pub event: Event<'t>,
    pub range: TextRange,
    pub tag_range: Option<TextRange>,
    /// The indentation of a block scalar's lines.
    pub indent: usize,
}

/// Why the parser gave up.
pub enum ParseStop {
    Syntax {
        offset: usize,
        kind: ErrorKind,
        message: String,
    },
    /// The file passes a limit or holds a second document, so blanking a line and parsing again would not help.
    Refused(SyntaxError),
}

/// Parses `text` as if it had a space before each of the sorted offsets in `missing_spaces`.
pub fn for_each_event(
    text: &str,
    missing_spaces: &[usize],
    mut visit: impl FnMut(Located<'_>) -> Result<(), ParseStop>,
) -> Result<(), ParseStop> {
    let cuts = [&[0], missing_spaces, &[text.len()]].concat();
    let spaced = Vec::from_iter(cuts.windows(2).map(|cut| &text[cut[0]..cut[1]])).join(" ");
    let added = Vec::from_iter(missing_spaces.iter().enumerate().map(|(before, offset)| offset + before));
    let original = |offset: usize| offset - added.partition_point(|&space| space < offset);
    let range_of =
        |span: Span| span.byte_range().map(|range| TextRange::new(original(range.start), original(range.end)));

    let mut options = Options::default();
    options.max_buffered_comment_events = usize::MAX;
    options.block_scalar_eof_without_line_feed = true;
    options.emit_anchor_events = true;
    let mut last_end = 0;
    for event in Parser::new_from_str_with_options(&spaced, options) {
        let (event, span) = event.map_err(|error| ParseStop::Syntax {
            offset: text.floor_char_boundary(error.marker().byte_offset().map_or(text.len(), original)),
            kind: error.kind().clone(),
            message: error.info(),
        })?;
        let range = range_of(span).unwrap_or(TextRange::empty(last_end));
        last_end = range.end;
        visit(Located {
            event,
            range,
            tag_range: span.tag_span().and_then(range_of),
            indent: span.indent.unwrap_or(0),
        })?;
    }
    Ok(())
}

/// The offset where the parser stopped for want of a space, if the text means the same without one.
pub fn missing_space(source: &Source, text: &str, stop: &ParseStop) -> Option<usize> {
    let &ParseStop::Syntax { offset, ref kind, .. } = stop else { return None };
    let before = &text[source.line_start(source.line_of(offset))..offset];
    match kind {
        ErrorKind::CommentNotSeparated => match before.chars().next_back()? {
            // After a row that lacks its closing quote, the next row's `"#` looks like a quote and a comment too.
            quote @ ('"' | '\'') => {
                before.replace("\\\"", "").matches(quote).count().is_multiple_of(2).then_some(offset)
            }
            '[' | ']' | '{' | '}' | ',' => Some(offset),
            _ => None,
        },
        ErrorKind::FlowMappingValueAdjacentCollection => {
            Some(offset + usize::from(text[offset..].starts_with(':'))).filter(|&at| text[at..].starts_with(['[', '{']))
        }
        _ => None,
    }
}
