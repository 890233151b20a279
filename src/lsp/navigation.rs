//! Answers definition, references and rename.

use std::sync::Arc;

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{GotoDefinitionResponse, Location, Position, PrepareRenameResponse, WorkspaceEdit};

use super::checker::Related;
use super::snapshot::{FileSnapshot, Snapshot};
use super::to_proto;
use crate::base::TextRange;
use crate::ide::NameQuery;
use crate::model::{Document, Reference, SymbolKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The answer is in the file itself or in its book.
    Lookup,
    References,
    Rename,
}

/// The files to look in for the name at a position. To find every use of a book's name, it reads the disk.
pub fn files(snapshot: &Snapshot, related: Related, position: Position, purpose: Purpose) -> Result<Vec<FileSnapshot>> {
    let Related { mut files, book_users, lacks_book, versions } = related;
    let own = &snapshot.analysis.document;
    let is_shared =
        || Reference::at(&**own, snapshot.offset(position)).iter().any(|name| name.symbol.kind == SymbolKind::Shared);
    if purpose == Purpose::Rename && lacks_book && is_shared() {
        let reason = "this level's recipe book was not found, so the other uses of this name are unknown; open the \
                      folder that holds the book";
        return Err(to_proto::refusal(reason));
    }
    if let Some(users) = book_users.filter(|_| purpose != Purpose::Lookup && is_shared()) {
        let file = |document: Arc<dyn Document>| {
            let path = &document.source().path;
            Some(FileSnapshot {
                uri: snapshot.client.documents.uri(path)?,
                version: versions.get(path).copied(),
                document,
            })
        };
        let documents = users.find().map_err(|refusal| to_proto::refusal(refusal.to_string()))?;
        files = documents.into_iter().filter_map(file).collect();
    }
    // The list may have waited for files to be read, and the position belongs to the text as it was before that.
    for file in files.iter_mut().filter(|file| file.uri == snapshot.uri) {
        file.document = own.clone();
        file.version = Some(snapshot.version);
    }
    Ok(files)
}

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
