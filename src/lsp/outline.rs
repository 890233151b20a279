//! The outline of a file, and the search for symbols across the workspace.

#![expect(deprecated, reason = "the protocol's symbols have a deprecated field that must be filled in")]

use tower_lsp_server::ls_types::{
    DocumentSymbol, DocumentSymbolResponse, FoldingRange, Location, SymbolInformation, SymbolKind, Uri,
};

use super::position::PositionEncoding;
use super::snapshot::{FileSnapshot, Snapshot};
use crate::base::Source;
use crate::base::words::printable;
use crate::model::{OutlineItem, OutlineKind};

pub fn document_symbols(snapshot: &Snapshot) -> DocumentSymbolResponse {
    let (outline, capabilities) = (snapshot.analysis.document.outline(), snapshot.client.capabilities);
    if capabilities.nested_outline {
        return DocumentSymbolResponse::Nested(nested(snapshot, &outline));
    }
    let headings = OutlineItem::flatten(&outline).into_iter();
    DocumentSymbolResponse::Flat(
        headings
            .map(|heading| flat(heading, snapshot.analysis.source(), &snapshot.uri, capabilities.encoding))
            .collect(),
    )
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let (source, outline) = (snapshot.analysis.source(), snapshot.analysis.document.outline());
    let fold = |heading: &OutlineItem| {
        let end = heading.range.start + source.text()[heading.range].trim_end().len();
        let (start_line, end_line) = (source.line_of(heading.range.start) as u32, source.line_of(end) as u32);
        let is_whole_file = heading.range.len() == source.text().len();
        (start_line < end_line && !is_whole_file).then(|| FoldingRange {
            start_line,
            end_line,
            ..FoldingRange::default()
        })
    };
    OutlineItem::flatten(&outline).into_iter().filter_map(fold).collect()
}

/// Levels and definitions whose name or title holds the query's characters in order.
pub fn workspace_symbols(library: &[FileSnapshot], query: &str, encoding: PositionEncoding) -> Vec<SymbolInformation> {
    let query = query.to_lowercase();
    let fits = |text: &str| {
        let mut characters = text.chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| characters.any(|character| character == wanted))
    };
    let mut symbols = Vec::new();
    for FileSnapshot { document, uri, .. } in library {
        let outline = document.outline();
        let named = OutlineItem::flatten(&outline).into_iter().filter(|heading| heading.kind != OutlineKind::Part);
        let fitting = named.filter(|heading| fits(&heading.name) || fits(&heading.detail));
        symbols.extend(fitting.map(|heading| flat(heading, document.source(), uri, encoding)));
    }
    symbols
}

fn nested(snapshot: &Snapshot, headings: &[OutlineItem]) -> Vec<DocumentSymbol> {
    let symbol = |heading: &OutlineItem| DocumentSymbol {
        name: name(heading),
        detail: (!heading.detail.is_empty()).then(|| printable(&heading.detail)),
        kind: kind(heading),
        tags: None,
        deprecated: None,
        range: snapshot.range(heading.range.cover(heading.selection)),
        selection_range: snapshot.range(heading.selection),
        children: Some(nested(snapshot, &heading.children)),
    };
    headings.iter().map(symbol).collect()
}

fn flat(heading: &OutlineItem, source: &Source, uri: &Uri, encoding: PositionEncoding) -> SymbolInformation {
    SymbolInformation {
        name: name(heading),
        kind: kind(heading),
        tags: None,
        deprecated: None,
        location: Location::new(uri.clone(), encoding.range(source, heading.selection)),
        container_name: (!heading.detail.is_empty()).then(|| printable(&heading.detail)),
    }
}

/// Clients refuse a blank name.
fn name(heading: &OutlineItem) -> String {
    if heading.name.trim().is_empty() { format!("\"{}\"", printable(&heading.name)) } else { printable(&heading.name) }
}

fn kind(heading: &OutlineItem) -> SymbolKind {
    match heading.kind {
        OutlineKind::Level => SymbolKind::MODULE,
        OutlineKind::Definition => SymbolKind::OBJECT,
        OutlineKind::Part => SymbolKind::PROPERTY,
    }
}
