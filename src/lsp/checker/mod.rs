//! The thread that owns the workspace, and the messages that it takes.
//!
//! It does only what is quick, and open files always go first. [`background`] hands compiling and solving to other
//! threads, and [`closed`] does the same for the files that are not open.

mod background;
mod closed;
mod viewed;
mod worker;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::ProgressToken;

use self::closed::Loaded;
pub use self::viewed::Pick;
use self::worker::Worker;
use super::documents::OpenDocument;
use super::outline::FileSymbols;
use super::scanner::{ClientEvent, Scan, WatchFailure};
use super::server::ClientHandle;
use super::snapshot::{FileSnapshot, Snapshot};
use crate::workspace::{BookUsers, DiskState, Overrides};

/// A handle on the thread.
#[derive(Clone)]
pub struct Checker(Sender<Message>);

pub enum Message {
    /// A file was opened, or its text changed.
    Edited(PathBuf, OpenDocument),
    /// The user has moved the cursor, or picked a level.
    Focused(PathBuf, Pick),
    /// A client has asked for the board of the level with this index.
    Drawn(PathBuf, usize),
    Closed(PathBuf),
    Configured(Overrides),
    RootsChanged {
        added: Vec<PathBuf>,
        removed: Vec<PathBuf>,
    },
    /// The client has saved these files, or has seen them change on disk.
    Reported(ClientEvent, Vec<PathBuf>),
    Scanned(Vec<Scan>),
    /// Paths that open files or roots consult may have changed on disk.
    Touched(Vec<DiskState>),
    WatchFailed(WatchFailure),
    Asked(Question),
    /// Asks for a search with the deep budget. The reply is dropped if the level changes first.
    Solve {
        path: PathBuf,
        key: u128,
        done: oneshot::Sender<SolveEnd>,
    },
    /// Whoever asked for a search no longer waits for it.
    Abandoned,
    /// The scheduler has results.
    Worked,
    /// The thread for closed files has finished a piece of work.
    Loaded(Loaded),
    ProgressCancelled(ProgressToken),
    /// Lets a test see what a panic in the middle of checking a file leaves behind.
    #[cfg(debug_assertions)]
    PanicInNextCheck,
}

/// What a request needs from the workspace. It waits here if the answer is not ready, and holds up nothing else.
pub enum Question {
    Snapshot {
        path: PathBuf,
        must_be_compiled: bool,
        reply: oneshot::Sender<Option<Snapshot>>,
    },
    /// The text of the transform rules beside a level file.
    Rules(PathBuf, oneshot::Sender<Option<String>>),
    /// The files that share names with one.
    RelatedFiles(PathBuf, oneshot::Sender<Related>),
    /// The symbols of every file.
    Symbols(oneshot::Sender<Vec<FileSymbols>>),
}

/// The files that share names with one.
pub struct Related {
    /// Those that are loaded, and that one too.
    pub files: Vec<FileSnapshot>,
    /// The way to find them all, for a file that has a book or is one.
    pub book_users: Option<BookUsers>,
    /// Whether the file should have a book, and has none.
    pub lacks_book: bool,
    /// The version of each open file.
    pub versions: HashMap<PathBuf, i32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolveEnd {
    Finished,
    Cancelled,
}

impl Checker {
    pub fn start(client: ClientHandle) -> Self {
        let (sender, messages) = channel();
        let checker = Self(sender);
        let worker = Worker::new(&checker, client);
        std::thread::spawn(move || worker.run(&messages));
        checker
    }

    pub fn send(&self, message: Message) {
        // The thread only ends with the process.
        _ = self.0.send(message);
    }

    /// An open file as it is now. Absent for one that is not open, or not ours.
    pub async fn snapshot(&self, path: PathBuf) -> Result<Option<Snapshot>> {
        self.ask(|reply| Question::Snapshot { path, must_be_compiled: false, reply }).await
    }

    /// As [`Self::snapshot`], for a request that plays a level. It waits while a large game is being compiled.
    pub async fn compiled_snapshot(&self, path: PathBuf) -> Result<Option<Snapshot>> {
        self.ask(|reply| Question::Snapshot { path, must_be_compiled: true, reply }).await
    }

    pub async fn rules_beside(&self, path: PathBuf) -> Result<Option<String>> {
        self.ask(|reply| Question::Rules(path, reply)).await
    }

    pub async fn related_files(&self, path: PathBuf) -> Result<Related> {
        self.ask(|reply| Question::RelatedFiles(path, reply)).await
    }

    pub async fn symbols(&self) -> Result<Vec<FileSymbols>> {
        self.ask(Question::Symbols).await
    }

    async fn ask<T>(&self, question: impl FnOnce(oneshot::Sender<T>) -> Question) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.send(Message::Asked(question(reply)));
        answer.await.map_err(|_| Error::internal_error())
    }
}
