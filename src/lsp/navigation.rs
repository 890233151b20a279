//! Answers definition, references and rename.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{GotoDefinitionResponse, Location, Position, PrepareRenameResponse, WorkspaceEdit};

use super::snapshot::{FileSnapshot, Snapshot};
use super::to_proto;
use crate::base::TextRange;
use crate::ide::NameQuery;

pub struct Query<'a> {
    snapshot: &'a Snapshot,
    files: &'a [FileSnapshot],
    names: NameQuery<'a>,
}

impl<'a> Query<'a> {
    /// `files` are those that share names with the snapshot's, and that one too.
    pub fn new(snapshot: &'a Snapshot, files: &'a [FileSnapshot], position: Position) -> Self {
        let documents = files.iter().map(|file| &*file.document).collect();
        Self {
            snapshot,
            files,
            names: NameQuery::new(&*snapshot.analysis.document, snapshot.offset(position), documents),
        }
    }

    pub fn definition(&self) -> Option<GotoDefinitionResponse> {
        Some(self.locations(self.names.definitions()?).into())
    }

    pub fn references(&self, with_definition: bool) -> Option<Vec<Location>> {
        Some(self.locations(self.names.references(with_definition)?))
    }

    pub fn prepare_rename(&self) -> Option<PrepareRenameResponse> {
        Some(PrepareRenameResponse::Range(self.snapshot.range(self.names.range()?)))
    }

    pub fn rename(&self, name: &str) -> Result<Option<WorkspaceEdit>> {
        let client = &self.snapshot.client;
        let Some(changes) = self.names.rename(name).map_err(to_proto::error)? else { return Ok(None) };
        let changes = changes.into_iter().map(|change| {
            let FileSnapshot { document, uri, version } = &self.files[change.file];
            (uri.clone(), *version, to_proto::text_edits(client, document.source(), &change.edits))
        });
        Ok(Some(to_proto::workspace_edit(client, changes.collect())))
    }

    fn locations(&self, places: Vec<(usize, TextRange)>) -> Vec<Location> {
        let location = |(file, range): (usize, TextRange)| {
            let FileSnapshot { document, uri, .. } = &self.files[file];
            Location::new(uri.clone(), self.snapshot.client.capabilities.encoding.range(document.source(), range))
        };
        places.into_iter().map(location).collect()
    }
}
