//! Sends findings to the client, and takes back those that no longer hold.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use super::documents::OpenDocument;
use super::ext::ChangedParams;
use super::server::ClientHandle;
use super::to_proto;
use super::uris::uri_of;
use crate::workspace::Analysis;

pub struct Publisher {
    client: ClientHandle,
    shown: HashMap<PathBuf, Shown>,
    /// Something changed that the client could not foresee from its own edits.
    needs_refresh: bool,
    /// The level in view has changed, which the marks beside the rules follow.
    needs_hint_refresh: bool,
    searches_asked_for: usize,
    /// While this is set, an open file's findings are only sent if they differ from those on show.
    pub skips_unchanged: bool,
}

struct Shown {
    uri: Uri,
    version: Option<i32>,
    diagnostics: Vec<Diagnostic>,
}

impl Publisher {
    pub fn new(client: ClientHandle) -> Self {
        Self {
            client,
            shown: HashMap::new(),
            needs_refresh: false,
            needs_hint_refresh: false,
            searches_asked_for: 0,
            skips_unchanged: false,
        }
    }

    /// `analysis` is absent for a file that is gone, or is not ours. `in_view` is the index of its level in view.
    pub fn publish(&mut self, path: &Path, open: Option<&OpenDocument>, analysis: Option<&Analysis>, in_view: usize) {
        let version = open.map(|document| document.version);
        if self.client.documents.version(path) != version {
            // A newer text is on its way here.
            return;
        }
        let before = self.shown.remove(path);
        let uri = open.map(|document| document.uri.clone()).or_else(|| uri_of(path));
        let now = analysis.zip(uri).map(|(analysis, uri)| {
            let diagnostics = analysis
                .findings
                .iter()
                .map(|finding| to_proto::diagnostic(&self.client, analysis.source(), &uri, finding));
            Shown { diagnostics: diagnostics.collect(), uri, version }
        });
        let stays = before.as_ref().zip(now.as_ref()).is_some_and(|(before, now)| before.uri == now.uri);
        if let Some(before) = before.as_ref().filter(|_| !stays) {
            self.send(&Shown { uri: before.uri.clone(), version: None, diagnostics: Vec::new() });
        }
        let Some(now) = now else { return };
        let on_show = before.as_ref().filter(|_| stays).map_or(&[][..], |before| &before.diagnostics);
        // Clients that cannot be told to refresh lenses take any publish for an open file as their cue.
        let is_same_text = before.as_ref().is_some_and(|before| before.version == version);
        if (version.is_some() && !(self.skips_unchanged && is_same_text)) || *on_show != *now.diagnostics {
            self.send(&now);
        }
        if version.is_some() {
            self.outdate_board(&now.uri, in_view);
        }
        self.needs_refresh |= version.is_some() && is_same_text;
        if version.is_some() || !now.diagnostics.is_empty() {
            self.shown.insert(path.to_owned(), now);
        }
    }

    /// Tells a client that draws boards to ask for a file's again.
    pub fn outdate_board(&self, uri: &Uri, in_view: usize) {
        if self.client.capabilities.board {
            self.client.notify("levelsmith/changed", ChangedParams { uri, in_view: in_view + 1 });
        }
    }

    pub fn outdate_hints(&mut self) {
        self.needs_hint_refresh = true;
    }

    /// Asks the client to fetch again what it drew from earlier results, if any have changed.
    pub fn refresh(&mut self, searches_asked_for: usize) {
        let has_changed = std::mem::replace(&mut self.searches_asked_for, searches_asked_for) != searches_asked_for;
        let needs_all = std::mem::take(&mut self.needs_refresh) || has_changed;
        if !std::mem::take(&mut self.needs_hint_refresh) && !needs_all {
            return;
        }
        let ClientHandle { rpc, capabilities, runtime, .. } = self.client.clone();
        if capabilities.hint_refresh {
            let rpc = rpc.clone();
            runtime.spawn(async move { rpc.inlay_hint_refresh().await });
        }
        if capabilities.lens_refresh && needs_all {
            runtime.spawn(async move { rpc.code_lens_refresh().await });
        }
    }

    fn send(&self, shown: &Shown) {
        self.client.notify(
            "textDocument/publishDiagnostics",
            PublishDiagnosticsParams::new(shown.uri.clone(), shown.diagnostics.clone(), shown.version),
        );
    }
}
