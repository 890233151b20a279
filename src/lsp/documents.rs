//! The text of open documents, as the client has it now.

use std::path::{Path, PathBuf};

use dashmap::DashMap;
use ropey::Rope;
use tokio::sync::Notify;
use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, Uri};

use super::position::PositionEncoding;
use super::uris::uri_of;

/// The map is private and hands out copies, so no guard can be held across an `await`.
#[derive(Default)]
pub struct Documents {
    open: DashMap<PathBuf, OpenDocument>,
    changed: Notify,
}

/// Copies share their text.
#[derive(Clone)]
pub struct OpenDocument {
    pub uri: Uri,
    pub version: i32,
    pub text: Rope,
}

impl Documents {
    pub fn open(&self, path: PathBuf, document: OpenDocument) {
        self.open.insert(path, document);
    }

    /// Absent if the document is not open.
    pub fn change(
        &self,
        path: &Path,
        version: i32,
        changes: &[TextDocumentContentChangeEvent],
        encoding: PositionEncoding,
    ) -> Option<OpenDocument> {
        let mut document = self.open.get_mut(path)?;
        document.version = version;
        for change in changes {
            let text = &mut document.text;
            let (start, end) = match change.range {
                Some(range) => (encoding.char_index(text, range.start), encoding.char_index(text, range.end)),
                None => (0, text.len_chars()),
            };
            text.remove(start.min(end)..start.max(end));
            text.insert(start.min(end), &change.text);
        }
        self.changed.notify_waiters();
        Some(document.clone())
    }

    pub fn close(&self, path: &Path) {
        self.open.remove(path);
        self.changed.notify_waiters();
    }

    /// Waits until a document has another version than this, or is closed.
    pub async fn outdates(&self, path: &Path, version: i32) {
        loop {
            let changed = self.changed.notified();
            if self.version(path) != Some(version) {
                return;
            }
            changed.await;
        }
    }

    pub fn version(&self, path: &Path) -> Option<i32> {
        self.open.get(path).map(|document| document.version)
    }

    /// The client's own spelling, if it has the file open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.open.get(path).map(|document| document.uri.clone()).or_else(|| uri_of(path))
    }
}
