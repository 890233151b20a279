//! Sends the edits of commands to the client one at a time, each made against the text that it will be applied to.
//!
//! A client may send many commands at once, and not every client checks the version of an edit.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, timeout, timeout_at};
use tower_lsp_server::jsonrpc::Result;

use super::server::Session;
use super::snapshot::Snapshot;
use super::to_proto::{self, refusal};
use crate::base::TextEdit;

/// How long a client may take to report the text that an edit led to. Neovim waits 150 ms before it does.
const TIME_TO_REPORT: Duration = Duration::from_secs(2);
/// How long a client may take to answer an edit, before the edits behind it go ahead.
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);
const MOST_ATTEMPTS: usize = 5;

#[derive(Default)]
pub struct EditQueue {
    last: Mutex<Option<SentEdit>>,
}

struct SentEdit {
    path: PathBuf,
    /// The version that it was made against.
    version: i32,
    /// When the client answered, or else when it was sent.
    at: Instant,
    /// What to tell the user, if the client refused it.
    failure: Option<String>,
}

/// Applies the edits that `make` gives for a file's latest text, and makes them again if the text moves on first.
/// Returns whether there were any. `asked_at` is when the command arrived.
pub async fn apply(
    session: &Session,
    path: &Path,
    asked_at: Instant,
    make: impl Fn(&Snapshot) -> Result<Vec<TextEdit>>,
) -> Result<bool> {
    let documents = &session.client.documents;
    let mut last = session.edit_queue.last.lock().await;
    for attempt in 0..MOST_ATTEMPTS {
        if let Some(sent) = last.as_ref().filter(|sent| sent.path == path)
            && timeout_at(sent.at + TIME_TO_REPORT, documents.outdates(path, sent.version)).await.is_err()
        {
            match &sent.failure {
                // The text did not move on, so the same edit would be refused again.
                Some(failure) if attempt > 0 => return Err(refusal(failure)),
                // A client reports its changes before it sends a command, so only an earlier command is in doubt.
                None if asked_at <= sent.at => {
                    return Err(refusal("Nothing was written, since the editor has not reported the last edit."));
                }
                _ => {}
            }
        }
        let snapshot = session.checker.compiled_snapshot(path.to_owned()).await?;
        let snapshot = snapshot.ok_or_else(|| refusal("This file no longer holds a level."))?;
        let edits = make(&snapshot)?;
        if edits.is_empty() {
            return Ok(false);
        }
        if documents.version(path) != Some(snapshot.version) {
            continue;
        }
        let sent = SentEdit { path: path.to_owned(), version: snapshot.version, at: Instant::now(), failure: None };
        let sent = last.insert(sent);
        let reply = timeout(TIME_TO_ANSWER, session.client.rpc.apply_edit(to_proto::edit(&snapshot, &edits))).await;
        sent.at = Instant::now();
        let reply = reply.map_err(|_| refusal("The editor did not answer the edit."))??;
        if reply.applied {
            return Ok(true);
        }
        sent.failure = Some(match reply.failure_reason {
            Some(reason) => format!("The editor refused the edit: {reason}"),
            None => "The editor refused the edit. Try again.".to_owned(),
        });
    }
    Err(refusal("Nothing was written, since the text keeps changing. Try again."))
}
