//! Definition, references and rename.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{GotoDefinitionResponse, Location, Position, PrepareRenameResponse, WorkspaceEdit};

use super::server::refusal;
use super::snapshot::{FileSnapshot, Snapshot};
use super::to_proto;
use crate::model::{Reference, Symbol, SymbolKind};

pub struct Query {
    snapshot: Snapshot,
    related_files: Vec<FileSnapshot>,
    /// What is under the cursor.
    here: Vec<Reference>,
}

impl Query {
    pub fn new(snapshot: Snapshot, related_files: Vec<FileSnapshot>, position: Position) -> Self {
        let here = Reference::at(&*snapshot.analysis.document, snapshot.offset(position));
        Self { snapshot, related_files, here }
    }

    pub fn definition(&self) -> Option<GotoDefinitionResponse> {
        Some(self.locations(&self.here.first()?.symbol, |reference| reference.is_definition).into())
    }

    pub fn references(&self, with_definition: bool) -> Option<Vec<Location>> {
        let mut locations = Vec::new();
        for location in self
            .here
            .iter()
            .flat_map(|here| self.locations(&here.symbol, |reference| with_definition || !reference.is_definition))
        {
            // Two symbols can share only the place under the cursor.
            if location.range != self.snapshot.range(self.here[0].range) || !locations.contains(&location) {
                locations.push(location);
            }
        }
        (!self.here.is_empty()).then_some(locations)
    }

    pub fn prepare_rename(&self) -> Option<PrepareRenameResponse> {
        Some(PrepareRenameResponse::Range(self.snapshot.range(self.here.first()?.range)))
    }

    pub fn rename(&self, name: &str) -> Result<Option<WorkspaceEdit>> {
        let Some(Reference { symbol, .. }) = self.here.first() else { return Ok(None) };
        let mut files = Vec::new();
        for FileSnapshot { document, uri, version } in self.scope(symbol) {
            let mut edits = document.rename(symbol, name).map_err(refusal)?;
            // An alias repeats the places of its anchor.
            edits.sort_by_key(|edit| edit.range);
            edits.dedup();
            if !edits.is_empty() {
                files.push((
                    uri.clone(),
                    *version,
                    to_proto::text_edits(&self.snapshot.client, document.source(), &edits),
                ));
            }
        }
        Ok(Some(to_proto::workspace_edit(&self.snapshot.client, files)))
    }

    /// The files in which a symbol means the same thing.
    fn scope(&self, symbol: &Symbol) -> impl Iterator<Item = &FileSnapshot> {
        let own = &self.snapshot.analysis.source().path;
        self.related_files
            .iter()
            .filter(move |file| symbol.kind == SymbolKind::Shared || file.document.source().path == *own)
    }

    fn locations(&self, symbol: &Symbol, is_wanted: impl Fn(&Reference) -> bool) -> Vec<Location> {
        let encoding = self.snapshot.client.capabilities.encoding;
        let in_file = |FileSnapshot { document, uri, .. }: &FileSnapshot| {
            let references = document
                .references()
                .into_iter()
                .filter(|reference| reference.symbol == *symbol && is_wanted(reference));
            references
                .map(|reference| Location::new(uri.clone(), encoding.range(document.source(), reference.range)))
                .collect::<Vec<_>>()
        };
        self.scope(symbol).flat_map(in_file).collect()
    }
}
