//! The thread that owns the workspace. Open files always go first; the rest are done when nothing else waits.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Position, ProgressToken};

use super::documents::OpenDocument;
use super::publisher::Publisher;
use super::scanner::Scanner;
use super::searches::{Searches, Wanted};
use super::server::ClientHandle;
use super::snapshot::{FileSnapshot, Snapshot};
use crate::model::{Document, Outcome};
use crate::workspace::{Analysis, Job, Overrides, Tier, Workspace};

/// A handle on the thread.
#[derive(Clone)]
pub struct Checker(Sender<Message>);

pub enum Message {
    Edited(PathBuf, OpenDocument),
    /// The cursor has moved.
    Focused(PathBuf, Position),
    Closed(PathBuf),
    Configured(Overrides),
    RootsChanged {
        added: Vec<PathBuf>,
        removed: Vec<PathBuf>,
    },
    /// At or below `top` there are exactly these files, and any of them may have changed.
    Scanned {
        top: PathBuf,
        files: Vec<PathBuf>,
    },
    /// A book outside the roots changed on disk.
    Touched(PathBuf),
    /// Asks for the files that share names with one, or for all files.
    Library(Option<PathBuf>, oneshot::Sender<Vec<FileSnapshot>>),
    /// Asks for the text of the transform rules beside a level file.
    Rules(PathBuf, oneshot::Sender<Option<String>>),
    Snapshot(PathBuf, oneshot::Sender<Option<Snapshot>>),
    /// Asks for a search with the deep budget. The reply is dropped if the level changes first.
    Solve {
        path: PathBuf,
        key: u128,
        done: oneshot::Sender<()>,
    },
    /// Whoever asked for a search no longer waits for it.
    Abandoned,
    /// The outcome is absent if the solver panicked.
    Searched(Job, Option<Outcome>),
    ProgressCancelled(ProgressToken),
}

impl Checker {
    pub fn start(client: ClientHandle) -> Self {
        let (sender, messages) = channel();
        let checker = Self(sender);
        let worker = Worker {
            workspace: Workspace::for_editor(),
            open: HashMap::new(),
            edited: Vec::new(),
            focus: None,
            cursor: None,
            roots: Vec::new(),
            followed: BTreeSet::new(),
            on_disk: BTreeSet::new(),
            unread: BTreeSet::new(),
            asked: Vec::new(),
            scanner: Scanner::new(checker.clone()),
            searches: Searches::new(checker.clone(), client.clone()),
            publisher: Publisher::new(client.clone()),
            client,
        };
        std::thread::spawn(move || worker.run(&messages));
        checker
    }

    pub fn send(&self, message: Message) {
        // The thread only ends with the process.
        _ = self.0.send(message);
    }

    /// Absent for a file that is not open, or not ours.
    pub async fn snapshot(&self, path: PathBuf) -> Result<Option<Snapshot>> {
        self.ask(|reply| Message::Snapshot(path, reply)).await
    }

    pub async fn compiled_snapshot(&self, path: PathBuf) -> Result<Option<Snapshot>> {
        self.snapshot(path).await
    }

    pub async fn rules_beside(&self, path: PathBuf) -> Result<Option<String>> {
        self.ask(|reply| Message::Rules(path, reply)).await
    }

    async fn ask<T>(&self, question: impl FnOnce(oneshot::Sender<T>) -> Message) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.send(question(reply));
        answer.await.map_err(|_| Error::internal_error())
    }

    pub async fn library(&self, path: Option<PathBuf>) -> Result<Vec<FileSnapshot>> {
        self.ask(|reply| Message::Library(path, reply)).await
    }
}

struct Worker {
    workspace: Workspace,
    open: HashMap<PathBuf, OpenDocument>,
    /// Open files whose latest text the workspace has yet to see. A burst of edits is read once.
    edited: Vec<PathBuf>,
    /// The file that was edited or visited last.
    focus: Option<PathBuf>,
    /// Where the cursor has gone in it since the last edit.
    cursor: Option<Position>,
    roots: Vec<PathBuf>,
    /// The books outside the roots that open files draw on.
    followed: BTreeSet<PathBuf>,
    on_disk: BTreeSet<PathBuf>,
    unread: BTreeSet<PathBuf>,
    asked: Vec<Asked>,
    scanner: Scanner,
    searches: Searches,
    publisher: Publisher,
    client: ClientHandle,
}

struct Asked {
    path: PathBuf,
    key: u128,
    done: oneshot::Sender<()>,
}

impl Worker {
    fn run(mut self, messages: &Receiver<Message>) {
        let mut is_idle = true;
        loop {
            let next =
                if is_idle { messages.recv().map_err(|_| TryRecvError::Disconnected) } else { messages.try_recv() };
            // A bug in one file's analysis must not silence every other file.
            let step = catch_unwind(AssertUnwindSafe(|| match next {
                Ok(first) => {
                    std::iter::once(first).chain(messages.try_iter()).for_each(|message| self.handle(message));
                    self.check_open_files();
                    false
                }
                Err(_) => !self.check_a_closed_file(),
            }));
            is_idle = step.unwrap_or(false);
        }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Edited(path, document) => {
                self.open.insert(path.clone(), document);
                if !self.edited.contains(&path) {
                    self.edited.push(path.clone());
                }
                (self.focus, self.cursor) = (Some(path), None);
            }
            Message::Focused(path, cursor) => (self.focus, self.cursor) = (Some(path), Some(cursor)),
            Message::Closed(path) => {
                self.edited.retain(|edited| *edited != path);
                if self.open.remove(&path).is_some() {
                    self.workspace.close(&path, self.on_disk.contains(&path));
                }
            }
            Message::Configured(overrides) => self.workspace.set_overrides(overrides),
            Message::RootsChanged { added, removed } => {
                self.roots.retain(|root| !removed.contains(root));
                self.roots.extend(added.iter().cloned());
                self.workspace.set_roots(self.roots.clone());
                self.scanner.change_roots(added, removed);
            }
            Message::Library(path, reply) => _ = reply.send(self.library(path.as_deref())),
            Message::Touched(path) if self.workspace.is_open(&path) || !self.followed.contains(&path) => {}
            Message::Touched(path) if path.is_file() => self.workspace.reload_closed(&path),
            Message::Touched(path) => self.workspace.remove(&path),
            Message::Scanned { top, files } => self.scanned(&top, files),
            Message::Snapshot(path, reply) => _ = reply.send(self.snapshot(&path)),
            Message::Solve { path, key, done } => self.asked.push(Asked { path, key, done }),
            Message::Rules(path, reply) => {
                self.read_edits();
                _ = reply.send(self.workspace.rules_beside(&path));
            }
            Message::Abandoned => {}
            Message::Searched(job, outcome) => {
                if let Some(outcome) = self.searches.finish(&job, outcome) {
                    self.workspace.record(&job, outcome);
                    self.workspace.outdate_level(job.key());
                }
            }
            Message::ProgressCancelled(token) => self.searches.give_up(&token),
        }
    }

    fn scanned(&mut self, top: &Path, files: Vec<PathBuf>) {
        let files = BTreeSet::from_iter(files);
        let known = self.on_disk.range(top.to_owned()..).take_while(|path| path.starts_with(top));
        for gone in known.filter(|&path| !files.contains(path)).cloned().collect::<Vec<_>>() {
            self.on_disk.remove(&gone);
            self.unread.remove(&gone);
            if !self.workspace.is_open(&gone) {
                self.workspace.remove(&gone);
            }
        }
        self.on_disk.extend(files.iter().cloned());
        self.unread.extend(files);
    }

    fn snapshot(&mut self, path: &Path) -> Option<Snapshot> {
        self.read_edits();
        let analysis = self.check(path)?;
        let OpenDocument { uri, version, .. } = self.open.get(path)?.clone();
        let asked = self.asked.iter().filter(|asked| !asked.done.is_closed()).map(|asked| asked.key).collect();
        Some(Snapshot { analysis, uri, version, asked, client: self.client.clone() })
    }

    fn library(&mut self, path: Option<&Path>) -> Vec<FileSnapshot> {
        self.read_edits();
        // A rename that missed a file would break it.
        while let Some(unread) = self.unread.pop_first() {
            self.workspace.reload_closed(&unread);
        }
        let documents = path
            .map_or_else(|| self.workspace.documents().cloned().collect(), |path| self.workspace.related_files(path));
        let shelve = |document: Arc<dyn Document>| {
            let path = &document.source().path;
            Some(FileSnapshot {
                uri: self.client.documents.uri(path)?,
                version: self.open.get(path).map(|open| open.version),
                document,
            })
        };
        documents.into_iter().filter_map(shelve).collect()
    }

    fn read_edits(&mut self) {
        while let Some(path) = self.edited.pop() {
            self.workspace.edit(&path, self.open[&path].text.to_string());
        }
    }

    /// Brings a file's analysis up to date, and publishes it if it was not.
    fn check(&mut self, path: &Path) -> Option<Arc<Analysis>> {
        if !self.workspace.take_outdated(path) {
            return self.workspace.last_analysis(path);
        }
        self.workspace.solve_quickly(path);
        let is_shown = self.open.contains_key(path) || !self.workspace.is_draft(path);
        let analysis = self.workspace.analyse(path).filter(|_| is_shown);
        self.publisher.publish(path, self.open.get(path), analysis.as_deref());
        analysis
    }

    fn check_open_files(&mut self) {
        self.read_edits();
        let mut paths: Vec<_> = self.open.keys().cloned().collect();
        paths.sort_by_key(|path| Some(path) != self.focus.as_ref());
        let (mut wanted, mut books, mut urgent) = (Vec::new(), BTreeSet::new(), None);
        for path in &paths {
            let Some(analysis) = self.check(path) else { continue };
            books.extend(analysis.context.book.as_ref().map(|book| book.source().path.clone()));
            let mut jobs = self.workspace.jobs(path, Tier::Normal);
            // The level under the cursor goes first.
            let cursor = self.cursor.filter(|_| Some(path) == self.focus.as_ref());
            let cursor = cursor.map(|cursor| self.client.capabilities.encoding.offset(analysis.source(), cursor));
            let offset = cursor.or(analysis.source().change.map(|change| change.inserted.start));
            let first = offset.and_then(|offset| analysis.document.level(analysis.document.level_at(offset)?).key());
            jobs.sort_by_key(|job| Some(job.key()) != first);
            if Some(path) == self.focus.as_ref() {
                urgent = first;
            }
            wanted.extend(jobs.into_iter().map(|job| Wanted::new(job, &analysis)));
        }
        books.retain(|book| !self.roots.iter().any(|root| book.starts_with(root)));
        books.difference(&self.followed).for_each(|book| self.scanner.follow(book.clone()));
        // A book that has gone may come back, as it does when it is saved by renaming.
        self.followed.retain(|book| !book.exists());
        self.followed.append(&mut books);
        let asked = self.asked_jobs();
        self.searches.schedule(asked.into_iter().chain(wanted).collect(), urgent);
        self.publisher.refresh(self.asked.len());
    }

    /// Answers those who need wait no longer, and returns the searches that the others wait for.
    fn asked_jobs(&mut self) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        for asked in std::mem::take(&mut self.asked).into_iter().filter(|asked| !asked.done.is_closed()) {
            let Some(analysis) = self.check(&asked.path).filter(|_| self.open.contains_key(&asked.path)) else {
                continue;
            };
            let Some(level) = analysis.level_with(asked.key) else { continue };
            match self.workspace.job(&asked.path, level, Tier::Deep).filter(|_| !self.searches.was_given_up(asked.key))
            {
                Some(job) => {
                    wanted.push(Wanted::new(job, &analysis));
                    self.asked.push(asked);
                }
                None => _ = asked.done.send(()),
            }
        }
        wanted
    }

    /// Does one piece of the work that nobody is waiting for. Returns whether there was any.
    fn check_a_closed_file(&mut self) -> bool {
        if let Some(path) = self.unread.pop_first() {
            self.workspace.reload_closed(&path);
            if self.unread.is_empty() {
                self.check_open_files();
            }
        } else if let Some(path) = self.workspace.next_outdated() {
            self.check(&path);
        } else {
            return false;
        }
        true
    }
}
