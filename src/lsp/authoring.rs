//! Completion, hints, colours, highlights, and formatting.

use tower_lsp_server::ls_types::{
    Color, ColorInformation, ColorPresentation, CompletionItem, CompletionItemKind, CompletionTextEdit,
    DocumentHighlight, Documentation, InlayHint, InlayHintLabel, InsertTextFormat, Position, Range, TextEdit,
};

use super::snapshot::Snapshot;
use super::to_proto;
use crate::base::words::printable;
use crate::base::{self, Colour, Completion, CompletionKind, Spanned, TextRange};
use crate::model;

/// A space is also a tile, so a completion that it set off offers only values.
pub fn completions(snapshot: &Snapshot, position: Position, is_unasked: bool) -> Vec<CompletionItem> {
    let analysis = &snapshot.analysis;
    let completions = analysis.document.complete(snapshot.offset(position), &analysis.context).into_iter();
    let wanted = completions.filter(|completion| !is_unasked || completion.kind == CompletionKind::Value);
    wanted.enumerate().map(|(rank, completion)| item(snapshot, rank, completion)).collect()
}

fn item(
    snapshot: &Snapshot,
    rank: usize,
    Completion { kind, label, detail, doc, range, text, focus }: Completion,
) -> CompletionItem {
    let capabilities = snapshot.client.capabilities;
    let snippet = focus.filter(|_| capabilities.snippets).map(|focus| snippet(&text, focus));
    CompletionItem {
        label: printable(&label),
        kind: Some(match kind {
            CompletionKind::Key => CompletionItemKind::PROPERTY,
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::Name => CompletionItemKind::CLASS,
            CompletionKind::Value => CompletionItemKind::VALUE,
            CompletionKind::Tile => CompletionItemKind::ENUM_MEMBER,
            CompletionKind::Template => CompletionItemKind::SNIPPET,
        }),
        detail: (!detail.is_empty()).then(|| printable(&detail)),
        documentation: (!doc.plain.is_empty())
            .then(|| Documentation::MarkupContent(to_proto::markup(doc, capabilities.markdown_completion))),
        sort_text: Some(format!("{rank:04}")),
        insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(snapshot.range(range), snippet.unwrap_or(text)))),
        ..CompletionItem::default()
    }
}

fn snippet(text: &str, focus: TextRange) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
    let stop = if focus.is_empty() { "$0".to_owned() } else { format!("${{1:{}}}", escape(&text[focus])) };
    format!("{}{stop}{}", escape(&text[..focus.start]), escape(&text[focus.end..]))
}

pub fn hints(snapshot: &Snapshot, range: Range) -> Vec<InlayHint> {
    let (analysis, range) = (&snapshot.analysis, snapshot.text_range(range));
    let hints = analysis.document.hints(&snapshot.context()).into_iter().filter(|hint| range.touches(hint.offset));
    let hint = |model::InlayHint { offset, label, tooltip }| InlayHint {
        position: snapshot.range(TextRange::empty(offset)).start,
        label: InlayHintLabel::String(printable(&label)),
        kind: None,
        text_edits: None,
        tooltip: tooltip.map(|markup| to_proto::markup(markup, snapshot.client.capabilities.markdown_hover).into()),
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    hints.map(hint).collect()
}

pub fn colours(snapshot: &Snapshot) -> Vec<ColorInformation> {
    let swatch = |Spanned { value, range }: Spanned<Colour>| {
        let [red, green, blue] = value.rgb.map(|part| f32::from(part) / 255.0);
        ColorInformation {
            range: snapshot.range(range),
            color: Color { red, green, blue, alpha: f32::from(value.alpha) / 255.0 },
        }
    };
    snapshot.analysis.document.colours().into_iter().map(swatch).collect()
}

/// How to write a colour that was picked.
pub fn colour_text(Color { red, green, blue, alpha }: Color) -> ColorPresentation {
    let opaque = Colour { rgb: [red, green, blue].map(|part| (part * 255.0).round() as u8), alpha: u8::MAX };
    ColorPresentation {
        label: if alpha == 0.0 { "transparent".to_owned() } else { opaque.to_string() },
        ..Default::default()
    }
}

pub fn highlights(snapshot: &Snapshot, position: Position) -> Vec<DocumentHighlight> {
    let mut ranges = snapshot.analysis.document.highlights(snapshot.offset(position));
    ranges.sort_unstable();
    ranges.dedup();
    ranges.into_iter().map(|range| DocumentHighlight { range: snapshot.range(range), kind: None }).collect()
}

/// A file that cannot be formatted is left alone: its diagnostics say why, and a message on every save would nag.
pub fn formatting(snapshot: &Snapshot) -> Option<Vec<TextEdit>> {
    let (source, tidy) = (snapshot.analysis.source(), snapshot.analysis.document.format()?.ok()?);
    let edit = base::TextEdit::minimal(source.text(), TextRange::sized(0, source.text().len()), &tidy);
    Some(to_proto::text_edits(&snapshot.client, source, edit.as_slice()))
}
