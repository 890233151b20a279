//! What a request is answered from.

use std::sync::Arc;

use tower_lsp_server::ls_types::{Position, Range, Uri};

use super::server::ClientHandle;
use crate::base::TextRange;
use crate::model::Document;
use crate::workspace::Analysis;

/// One version of an open file, with all that is known about it.
pub struct Snapshot {
    pub analysis: Arc<Analysis>,
    pub uri: Uri,
    pub version: i32,
    /// The levels that are being solved on request.
    pub asked: Vec<u128>,
    pub client: ClientHandle,
}

/// Another file, open or not, as it was at the same moment.
pub struct FileSnapshot {
    pub document: Arc<dyn Document>,
    pub uri: Uri,
    pub version: Option<i32>,
}

impl Snapshot {
    pub fn offset(&self, position: Position) -> usize {
        self.client.capabilities.encoding.offset(self.analysis.source(), position)
    }

    pub fn text_range(&self, range: Range) -> TextRange {
        TextRange::new(self.offset(range.start), self.offset(range.end))
    }

    pub fn range(&self, range: TextRange) -> Range {
        self.client.capabilities.encoding.range(self.analysis.source(), range)
    }
}
