//! The checker's loop, and its work on open files.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::background::Background;
use super::closed::ClosedFiles;
use super::viewed::Viewed;
use super::{Checker, Message, Question, Related};
use crate::lsp::documents::OpenDocument;
use crate::lsp::file_events;
use crate::lsp::publisher::Publisher;
use crate::lsp::scanner::ClientEvent;
use crate::lsp::server::ClientHandle;
use crate::lsp::snapshot::{FileSnapshot, Snapshot};
use crate::model::Document;
use crate::workspace::{Analysis, Workspace};

pub struct Worker {
    pub(super) workspace: Workspace,
    pub(super) client: ClientHandle,
    pub(super) open: HashMap<PathBuf, OpenDocument>,
    /// Open files whose latest text the workspace has yet to see. A burst of edits is read once.
    edited: Vec<PathBuf>,
    /// The file that was edited or visited last.
    pub(super) focus: Option<PathBuf>,
    /// Whether the client says which level is in view. If not, its edits are the only sign.
    pub(super) reports_focus: bool,
    /// The levels of each open file that the user is looking at.
    pub(super) viewed: HashMap<PathBuf, Viewed>,
    /// The questions whose answers are not ready yet.
    pub(super) questions: Vec<Question>,
    pub(super) publisher: Publisher,
    pub(super) background: Background,
    pub(super) closed: ClosedFiles,
    /// Whether something has happened that may change the open files' findings, or the work that they need.
    pub(super) needs_check: bool,
    #[cfg(debug_assertions)]
    panics_in_next_check: bool,
}

impl Worker {
    pub fn new(checker: &Checker, client: ClientHandle) -> Self {
        Self {
            workspace: Workspace::for_editor(),
            open: HashMap::new(),
            edited: Vec::new(),
            focus: None,
            reports_focus: false,
            viewed: HashMap::new(),
            questions: Vec::new(),
            publisher: Publisher::new(client.clone()),
            background: Background::new(checker.clone()),
            closed: ClosedFiles::new(checker.clone()),
            needs_check: false,
            #[cfg(debug_assertions)]
            panics_in_next_check: false,
            client,
        }
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        let mut is_busy = false;
        loop {
            let first = match self.background.next_due() {
                _ if is_busy => None,
                Some(due) => messages.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => messages.recv().ok(),
            };
            // A bug that one message meets must not silence the server.
            let step = catch_unwind(AssertUnwindSafe(|| self.step(first.into_iter().chain(messages.try_iter()))));
            is_busy = step.unwrap_or(true);
        }
    }

    /// Handles the messages that are waiting, and then one small piece of the work on closed files. Returns whether
    /// there may be more to do at once.
    fn step(&mut self, messages: impl Iterator<Item = Message>) -> bool {
        messages.for_each(|message| self.handle(message));
        self.take_results();
        if std::mem::take(&mut self.needs_check) {
            self.check_open_files();
            self.schedule();
        }
        self.background.resume_design();
        self.answer_waiting_questions();
        self.publisher.refresh(self.background.asked_keys().len());
        self.work_on_closed_files() || self.needs_check
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Asked(question) => return self.answer(question),
            Message::Loaded(loaded) => return self.closed.receive(loaded),
            Message::Worked => return,
            Message::Edited(path, document) => {
                if self.open.insert(path.clone(), document).is_some() {
                    self.workspace.resume();
                } else {
                    self.closed.scanner.tell(ClientEvent::Opened, path.clone());
                }
                if !self.edited.contains(&path) {
                    self.edited.push(path.clone());
                }
                self.focus = Some(path);
                self.background.note_edit();
            }
            Message::Focused(path, pick) => {
                self.read_edits();
                self.pick_level(&path, pick);
                self.focus = Some(path);
                self.reports_focus = true;
            }
            Message::Drawn(path, level) => return self.needs_check |= self.note_drawn(path, level),
            Message::Closed(path) => {
                self.viewed.remove(&path);
                self.edited.retain(|edited| *edited != path);
                if self.open.remove(&path).is_some() {
                    self.workspace.close(&path, self.closed.is_on_disk(&path));
                    self.closed.scanner.tell(ClientEvent::Closed, path);
                }
            }
            Message::Configured(overrides) => self.workspace.set_overrides(overrides),
            Message::RootsChanged { added, removed } => self.change_roots(added, removed),
            Message::Reported(event, paths) => {
                return paths.into_iter().for_each(|path| self.closed.scanner.tell(event, path));
            }
            Message::Scanned(scans) => scans.into_iter().for_each(|scan| self.take_scan(scan)),
            Message::Touched(states) => states.into_iter().for_each(|state| self.workspace.take_disk_state(state)),
            Message::WatchFailed(failure) => return file_events::report_failure(&self.client, &failure),
            Message::Solve { path, key, done } => self.background.ask(path, key, done),
            Message::Abandoned => {}
            Message::ProgressCancelled(token) => self.cancel_work(&token),
            #[cfg(debug_assertions)]
            Message::PanicInNextCheck => self.panics_in_next_check = true,
        }
        self.needs_check = true;
    }

    fn answer_waiting_questions(&mut self) {
        std::mem::take(&mut self.questions).into_iter().for_each(|question| self.answer_or_keep(question));
    }

    fn answer(&mut self, question: Question) {
        let waiting = self.questions.len();
        self.answer_or_keep(question);
        // The user may have stopped the compiling that it waits for.
        self.needs_check |= self.questions.len() > waiting;
    }

    fn answer_or_keep(&mut self, question: Question) {
        self.read_edits();
        if !self.can_answer(&question) {
            return self.questions.push(question);
        }
        match question {
            Question::Snapshot { path, reply, .. } => _ = reply.send(self.snapshot(&path)),
            Question::Rules(path, reply) => _ = reply.send(self.workspace.rules_beside(&path)),
            Question::RelatedFiles(path, reply) => _ = reply.send(self.related(&path)),
            Question::Symbols(reply) => _ = reply.send(self.symbols()),
        }
    }

    fn can_answer(&self, question: &Question) -> bool {
        match question {
            Question::Snapshot { path, must_be_compiled: true, reply }
                if !reply.is_closed() && self.open.contains_key(path) =>
            {
                !self.workspace.document(path).is_some_and(|document| document.needs_compiling())
            }
            Question::Snapshot { .. } | Question::Rules(..) => true,
            // A rename that missed a file would break it.
            Question::RelatedFiles(path, _) => !self.workspace.may_share_names(path) || self.has_read_all_files(),
            Question::Symbols(_) => self.has_read_all_files(),
        }
    }

    fn snapshot(&mut self, path: &Path) -> Option<Snapshot> {
        let OpenDocument { uri, version, .. } = self.open.get(path)?.clone();
        let analysis = self.check(path)?;
        let level_in_view = self.viewed_in(path).level();
        Some(Snapshot {
            analysis,
            uri,
            version,
            asked: self.background.asked_keys(),
            level_in_view,
            client: self.client.clone(),
        })
    }

    fn related(&self, path: &Path) -> Related {
        let files = self.workspace.related_files(path).into_iter();
        let book_users = self.workspace.book_users(path);
        Related {
            files: files.filter_map(|document| self.file_snapshot(document)).collect(),
            lacks_book: book_users.is_none() && self.workspace.may_share_names(path),
            book_users,
            versions: self.open.iter().map(|(path, open)| (path.clone(), open.version)).collect(),
        }
    }

    pub(super) fn file_snapshot(&self, document: Arc<dyn Document>) -> Option<FileSnapshot> {
        let path = &document.source().path;
        let version = self.open.get(path).map(|open| open.version);
        Some(FileSnapshot { uri: self.client.documents.uri(path)?, version, document })
    }

    fn read_edits(&mut self) {
        while let Some(path) = self.edited.pop() {
            let text = self.open[&path].text.to_string();
            let before = self.workspace.document(&path);
            self.guarded(&path, |worker| worker.workspace.edit(&path, text));
            if let Some(before) = before {
                self.follow_edit(&path, &*before);
            }
        }
    }

    /// The open files, the one in focus first.
    pub(super) fn open_paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.open.keys().cloned().collect();
        paths.sort_by(|a, b| (Some(a) != self.focus.as_ref(), a).cmp(&(Some(b) != self.focus.as_ref(), b)));
        paths
    }

    pub(super) fn check_open_files(&mut self) {
        self.read_edits();
        self.open_paths().iter().for_each(|path| _ = self.check(path));
    }

    /// Brings a file's analysis up to date, and publishes it if it was not. Absent if there is nothing to show.
    pub(super) fn check(&mut self, path: &Path) -> Option<Arc<Analysis>> {
        if !self.workspace.take_outdated(path) {
            return self.workspace.last_analysis(path);
        }
        let is_open = self.open.contains_key(path);
        let analyse = |worker: &mut Self| {
            #[cfg(debug_assertions)]
            assert!(!std::mem::take(&mut worker.panics_in_next_check), "a test asked for this panic");
            if is_open {
                worker.workspace.solve_quickly(path);
            }
            worker.workspace.analyse(path)
        };
        let analysis = self.guarded(path, analyse).unwrap_or_else(|| self.workspace.analyse(path));
        let analysis = if is_open || !self.workspace.is_draft(path) { analysis } else { None };
        self.publisher.publish(path, self.open.get(path), analysis.as_deref(), self.viewed_in(path).level());
        self.closed.forget_symbols(path);
        analysis
    }

    /// Does some work on a file. If it panics, the file reports that in place of the findings of an older text.
    pub(super) fn guarded<T>(&mut self, path: &Path, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).inspect_err(|_| self.workspace.mark_crashed(path)).ok()
    }
}
