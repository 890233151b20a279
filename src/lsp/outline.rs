//! The outline of a file, and the search for symbols across the workspace.

#![expect(deprecated, reason = "the protocol's symbols have a deprecated field that must be filled in")]

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp_server::ls_types::{
    DocumentSymbol, DocumentSymbolResponse, FoldingRange, Location, Range, SymbolInformation, SymbolKind, Uri,
};

use super::position::PositionEncoding;
use super::server::ClientHandle;
use super::snapshot::Snapshot;
use crate::base::Source;
use crate::base::words::printable;
use crate::ide::{matches_symbol_query, searchable_symbols};
use crate::model::{Document, OutlineItem, OutlineKind};

pub fn document_symbols(snapshot: &Snapshot) -> DocumentSymbolResponse {
    let (outline, capabilities) = (snapshot.analysis.document.outline(), snapshot.client.capabilities);
    if capabilities.nested_outline {
        return DocumentSymbolResponse::Nested(nested(snapshot, &outline));
    }
    let items = OutlineItem::flatten(&outline).into_iter();
    DocumentSymbolResponse::Flat(
        items
            .map(|item| {
                ListedSymbol::new(item, snapshot.analysis.source(), capabilities.encoding).information(&snapshot.uri)
            })
            .collect(),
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

/// Where a search of the workspace gets a file's symbols from.
pub enum FileSymbols {
    Loaded(Arc<dyn Document>),
    /// The file's document has been unloaded, and this list was made before that.
    Listed(PathBuf, SymbolList),
}

/// A file's levels and definitions, in a form that needs its text no more. Copies share them.
#[derive(Clone)]
pub struct SymbolList(Arc<[ListedSymbol]>);

struct ListedSymbol {
    name: Box<str>,
    detail: Box<str>,
    kind: OutlineKind,
    range: Range,
}

impl SymbolList {
    pub fn new(document: &dyn Document, encoding: PositionEncoding) -> Self {
        let outline = document.outline();
        Self(searchable_symbols(&outline).map(|item| ListedSymbol::new(item, document.source(), encoding)).collect())
    }
}

impl ListedSymbol {
    fn new(item: &OutlineItem, source: &Source, encoding: PositionEncoding) -> Self {
        Self {
            name: item.name.as_str().into(),
            detail: item.detail.as_str().into(),
            kind: item.kind,
            range: encoding.range(source, item.selection),
        }
    }

    fn information(&self, uri: &Uri) -> SymbolInformation {
        SymbolInformation {
            name: name(&self.name),
            kind: kind(self.kind),
            tags: None,
            deprecated: None,
            location: Location::new(uri.clone(), self.range),
            container_name: (!self.detail.is_empty()).then(|| printable(&self.detail)),
        }
    }
}

/// The levels and definitions whose name or title matches a query.
pub fn workspace_symbols(files: Vec<FileSymbols>, query: &str, client: &ClientHandle) -> Vec<SymbolInformation> {
    let mut found = Vec::new();
    for file in files {
        let (path, symbols) = match file {
            FileSymbols::Loaded(document) => {
                (document.source().path.clone(), SymbolList::new(&*document, client.capabilities.encoding))
            }
            FileSymbols::Listed(path, symbols) => (path, symbols),
        };
        let Some(uri) = client.documents.uri(&path) else { continue };
        let fits = |symbol: &&ListedSymbol| {
            matches_symbol_query(&symbol.name, query) || matches_symbol_query(&symbol.detail, query)
        };
        found.extend(symbols.0.iter().filter(fits).map(|symbol| symbol.information(&uri)));
    }
    found
}

fn nested(snapshot: &Snapshot, items: &[OutlineItem]) -> Vec<DocumentSymbol> {
    let symbol = |item: &OutlineItem| DocumentSymbol {
        name: name(&item.name),
        detail: (!item.detail.is_empty()).then(|| printable(&item.detail)),
        kind: kind(item.kind),
        tags: None,
        deprecated: None,
        range: snapshot.range(item.range.cover(item.selection)),
        selection_range: snapshot.range(item.selection),
        children: Some(nested(snapshot, &item.children)),
    };
    items.iter().map(symbol).collect()
}

/// A name as it can be shown. Clients refuse a blank one, so that is put in quotes.
fn name(name: &str) -> String {
    if name.trim().is_empty() { format!("\"{}\"", printable(name)) } else { printable(name) }
}

fn kind(kind: OutlineKind) -> SymbolKind {
    match kind {
        OutlineKind::Level => SymbolKind::MODULE,
        OutlineKind::Definition => SymbolKind::OBJECT,
        OutlineKind::Part => SymbolKind::PROPERTY,
    }
}
