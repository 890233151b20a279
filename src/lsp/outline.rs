//! The outline of a file, and the search for symbols across the workspace.

#![expect(deprecated, reason = "the protocol's symbols have a deprecated field that must be filled in")]

use tower_lsp_server::ls_types::{
    DocumentSymbol, DocumentSymbolResponse, FoldingRange, Location, SymbolInformation, SymbolKind, Uri,
};

use super::position::PositionEncoding;
use super::snapshot::{FileSnapshot, Snapshot};
use crate::base::Source;
use crate::base::words::printable;
use crate::ide::{matches_symbol_query, searchable_symbols};
use crate::model::{OutlineItem, OutlineKind};

pub fn document_symbols(snapshot: &Snapshot) -> DocumentSymbolResponse {
    let (outline, capabilities) = (snapshot.analysis.document.outline(), snapshot.client.capabilities);
    if capabilities.nested_outline {
        return DocumentSymbolResponse::Nested(nested(snapshot, &outline));
    }
    let items = OutlineItem::flatten(&outline).into_iter();
    DocumentSymbolResponse::Flat(
        items.map(|item| flat(item, snapshot.analysis.source(), &snapshot.uri, capabilities.encoding)).collect(),
    )
}

pub fn folds(snapshot: &Snapshot) -> Vec<FoldingRange> {
    let (source, outline) = (snapshot.analysis.source(), snapshot.analysis.document.outline());
    let fold = |item: &OutlineItem| {
        let end = item.range.start + source.text()[item.range].trim_end().len();
        let (start_line, end_line) = (source.line_of(item.range.start) as u32, source.line_of(end) as u32);
        let is_whole_file = item.range.len() == source.text().len();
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
    let mut symbols = Vec::new();
    for FileSnapshot { document, uri, .. } in library {
        let outline = document.outline();
        let fits =
            |item: &&OutlineItem| [&item.name, &item.detail].iter().any(|text| matches_symbol_query(text, query));
        let fitting = searchable_symbols(&outline).filter(fits);
        symbols.extend(fitting.map(|item| flat(item, document.source(), uri, encoding)));
    }
    symbols
}

fn nested(snapshot: &Snapshot, items: &[OutlineItem]) -> Vec<DocumentSymbol> {
    let symbol = |item: &OutlineItem| DocumentSymbol {
        name: name(item),
        detail: (!item.detail.is_empty()).then(|| printable(&item.detail)),
        kind: kind(item),
        tags: None,
        deprecated: None,
        range: snapshot.range(item.range.cover(item.selection)),
        selection_range: snapshot.range(item.selection),
        children: Some(nested(snapshot, &item.children)),
    };
    items.iter().map(symbol).collect()
}

fn flat(item: &OutlineItem, source: &Source, uri: &Uri, encoding: PositionEncoding) -> SymbolInformation {
    SymbolInformation {
        name: name(item),
        kind: kind(item),
        tags: None,
        deprecated: None,
        location: Location::new(uri.clone(), encoding.range(source, item.selection)),
        container_name: (!item.detail.is_empty()).then(|| printable(&item.detail)),
    }
}

/// Clients refuse a blank name.
fn name(item: &OutlineItem) -> String {
    if item.name.trim().is_empty() { format!("\"{}\"", printable(&item.name)) } else { printable(&item.name) }
}

fn kind(item: &OutlineItem) -> SymbolKind {
    match item.kind {
        OutlineKind::Level => SymbolKind::MODULE,
        OutlineKind::Definition => SymbolKind::OBJECT,
        OutlineKind::Part => SymbolKind::PROPERTY,
    }
}
