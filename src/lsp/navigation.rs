//! Definition, references and rename.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{GotoDefinitionResponse, Location, Position, PrepareRenameResponse, WorkspaceEdit};

use super::server::refusal;
use super::snapshot::{Shelved, Snapshot};
use super::to_proto;
use crate::games::{Mention, Symbol, SymbolKind};

pub struct Query {
    snapshot: Snapshot,
    relatives: Vec<Shelved>,
    /// What is under the cursor.
    here: Vec<Mention>,
}

impl Query {
    pub fn new(snapshot: Snapshot, relatives: Vec<Shelved>, position: Position) -> Self {
        let here = Mention::at(&*snapshot.analysis.document, snapshot.offset(position));
        Self { snapshot, relatives, here }
    }

    pub fn definition(&self) -> Option<GotoDefinitionResponse> {
        Some(self.locations(&self.here.first()?.symbol, |mention| mention.is_definition).into())
    }

    pub fn references(&self, with_definition: bool) -> Option<Vec<Location>> {
        let mut locations = Vec::new();
        for location in self
            .here
            .iter()
            .flat_map(|here| self.locations(&here.symbol, |mention| with_definition || !mention.is_definition))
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
        let Some(Mention { symbol, .. }) = self.here.first() else { return Ok(None) };
        let mut files = Vec::new();
        for Shelved { document, uri, version } in self.scope(symbol) {
            let mut edits = document.rename(symbol, name).map_err(refusal)?;
            // An alias repeats the places of its anchor.
            edits.sort_by_key(|edit| edit.range);
            edits.dedup();
            if !edits.is_empty() {
                files.push((
                    uri.clone(),
                    *version,
                    to_proto::text_edits(&self.snapshot.peer, document.source(), &edits),
                ));
            }
        }
        Ok(Some(to_proto::workspace_edit(&self.snapshot.peer, files)))
    }

    /// The files in which a symbol means the same thing.
    fn scope(&self, symbol: &Symbol) -> impl Iterator<Item = &Shelved> {
        let own = &self.snapshot.analysis.source().path;
        self.relatives
            .iter()
            .filter(move |file| symbol.kind == SymbolKind::Shared || file.document.source().path == *own)
    }

    fn locations(&self, symbol: &Symbol, is_wanted: impl Fn(&Mention) -> bool) -> Vec<Location> {
        let units = self.snapshot.peer.abilities.units;
        let in_file = |Shelved { document, uri, .. }: &Shelved| {
            let mentions =
                document.mentions().into_iter().filter(|mention| mention.symbol == *symbol && is_wanted(mention));
            mentions
                .map(|mention| Location::new(uri.clone(), units.range(document.source(), mention.range)))
                .collect::<Vec<_>>()
        };
        self.scope(symbol).flat_map(in_file).collect()
    }
}
