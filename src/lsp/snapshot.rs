//! What a request is answered from.

use std::sync::Arc;

use tower_lsp_server::ls_types::{Position, Range, Uri};

use super::ext::Target;
use super::server::ClientHandle;
use crate::base::TextRange;
use crate::ide::{Error, LevelRef, LevelSelector};
use crate::model::{Context, Document};
use crate::search::{Limits, Monitor};
use crate::workspace::{Analysis, Tier};

/// One version of an open file, with all that is known about it.
pub struct Snapshot {
    pub analysis: Arc<Analysis>,
    pub uri: Uri,
    pub version: i32,
    /// The levels that are being solved on request.
    pub asked: Vec<u128>,
    /// The index of the level that the user last picked.
    pub level_in_view: usize,
    pub client: ClientHandle,
}

/// A file that shares names with the one in a [`Snapshot`]. It has a version if it is open.
pub struct FileSnapshot {
    pub document: Arc<dyn Document>,
    pub uri: Uri,
    pub version: Option<i32>,
}

impl Snapshot {
    pub fn level(&self, target: &Target) -> Result<LevelRef<'_>, Error> {
        let offset = target.position.map(|position| self.offset(position));
        let number = target.level.or((target.in_view == Some(true)).then_some(self.level_in_view + 1));
        LevelRef::select(&self.analysis, LevelSelector { number, offset, in_view: self.level_in_view })
    }

    /// What is known of the file, for a feature that describes it for the level in view.
    pub fn context(&self) -> Context {
        Context { level_in_view: self.level_in_view, ..self.analysis.context.clone() }
    }

    /// The file's normal budget, for work that a request waits for.
    pub fn normal_limits(&self, monitor: &Arc<Monitor>) -> Result<Limits, Error> {
        let limits = self.analysis.limits(Tier::Normal).ok_or_else(|| Error::refused("this game has no solver"))?;
        Ok(Limits { monitor: monitor.clone(), ..limits })
    }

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
