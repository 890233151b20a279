//! The files that are not open. Another thread reads and solves them, and the checker takes in one result at a time.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use super::worker::Worker;
use super::{Checker, Message};
use crate::lsp::outline::{FileSymbols, SymbolList};
use crate::lsp::scanner::{ClientEvent, Scan, Scanner};
use crate::model::Document;
use crate::search::Monitor;
use crate::workspace::{FileContents, Job, JobResult, ReadTicket, Tier};

/// Enough to keep the other thread busy, and few enough that the documents on their way take little memory.
const MOST_IN_FLIGHT: usize = 8;

pub struct ClosedFiles {
    checker: Checker,
    pub scanner: Scanner,
    roots: Vec<PathBuf>,
    /// The roots whose first listing has yet to arrive.
    unlisted: HashSet<PathBuf>,
    /// The files under the roots.
    on_disk: BTreeSet<PathBuf>,
    /// The way to the other thread, which starts when there is first something to do.
    loader: Option<Sender<Load>>,
    /// How much work has been sent there and not yet taken in.
    in_flight: usize,
    finished: VecDeque<Loaded>,
    /// With its diagnostics, all that is kept of a file whose document has been unloaded.
    symbols: BTreeMap<PathBuf, SymbolList>,
}

/// Work for the other thread.
enum Load {
    Read(PathBuf, ReadTicket),
    Compile(Arc<dyn Document>),
    Solve(PathBuf, Vec<Job>),
}

/// The result of a [`Load`]. Where a value is absent, the work panicked.
pub enum Loaded {
    Read(PathBuf, ReadTicket, Option<FileContents>),
    Compiled(PathBuf, Option<Arc<dyn Document>>),
    Solved(PathBuf, Vec<(Job, JobResult)>),
}

impl Load {
    fn run(self) -> Loaded {
        match self {
            Self::Read(path, ticket) => {
                let contents = catch_unwind(|| FileContents::read(&path)).ok();
                Loaded::Read(path, ticket, contents)
            }
            Self::Compile(document) => {
                let compiled = catch_unwind(std::panic::AssertUnwindSafe(|| document.compile(&Monitor::default())));
                Loaded::Compiled(document.source().path.clone(), compiled.ok().flatten())
            }
            Self::Solve(path, jobs) => {
                let results: Vec<_> = jobs.iter().map(|job| job.run_guarded(None)).collect();
                Loaded::Solved(path, jobs.into_iter().zip(results).collect())
            }
        }
    }
}

impl ClosedFiles {
    pub fn new(checker: Checker) -> Self {
        Self {
            scanner: Scanner::new(checker.clone()),
            checker,
            roots: Vec::new(),
            unlisted: HashSet::new(),
            on_disk: BTreeSet::new(),
            loader: None,
            in_flight: 0,
            finished: VecDeque::new(),
            symbols: BTreeMap::new(),
        }
    }

    pub fn is_on_disk(&self, path: &Path) -> bool {
        self.on_disk.contains(path)
    }

    pub fn receive(&mut self, loaded: Loaded) {
        self.finished.push_back(loaded);
    }

    pub fn forget_symbols(&mut self, path: &Path) {
        self.symbols.remove(path);
    }

    fn send(&mut self, load: Load) {
        let loader = self.loader.get_or_insert_with(|| {
            let (sender, loads) = channel::<Load>();
            let checker = self.checker.clone();
            std::thread::spawn(move || loads.into_iter().for_each(|load| checker.send(Message::Loaded(load.run()))));
            sender
        });
        self.in_flight += 1;
        // The thread only ends with the process.
        _ = loader.send(load);
    }
}

impl Worker {
    pub(super) fn change_roots(&mut self, added: Vec<PathBuf>, removed: Vec<PathBuf>) {
        let closed = &mut self.closed;
        closed.roots.retain(|root| !removed.contains(root));
        closed.roots.extend(added.iter().cloned());
        closed.unlisted.extend(added.iter().filter(|root| root.is_absolute()).cloned());
        self.workspace.set_roots(closed.roots.clone());
        removed.into_iter().for_each(|root| closed.scanner.tell(ClientEvent::RootRemoved, root));
        added.into_iter().for_each(|root| closed.scanner.tell(ClientEvent::RootAdded, root));
    }

    /// Takes in the list of the files at or below `top`.
    pub(super) fn take_scan(&mut self, Scan { top, files, hidden }: Scan) {
        let top = top.as_path();
        let on_disk = &mut self.closed.on_disk;
        let files = BTreeSet::from_iter(files);
        let known = on_disk.range(top.to_owned()..).take_while(|path| path.starts_with(top));
        for gone in known.filter(|&path| !files.contains(path)).cloned().collect::<Vec<_>>() {
            on_disk.remove(&gone);
            if !self.workspace.is_open(&gone) {
                self.workspace.remove(&gone);
            }
        }
        on_disk.extend(files.iter().cloned());
        files.into_iter().for_each(|file| self.workspace.mark_unread(file));
        self.workspace.set_hidden(top, hidden);
        self.closed.unlisted.retain(|root| !root.starts_with(top));
    }

    pub(super) fn has_read_all_files(&self) -> bool {
        self.closed.unlisted.is_empty() && !self.workspace.is_reading()
    }

    /// The symbols of every file, in the order of their paths.
    pub(super) fn symbols(&self) -> Vec<FileSymbols> {
        let loaded =
            self.workspace.documents().map(|document| (&document.source().path, FileSymbols::Loaded(document.clone())));
        let unloaded = self.closed.symbols.iter().filter(|(path, _)| self.workspace.is_unloaded(path));
        let unloaded = unloaded.map(|(path, symbols)| (path, FileSymbols::Listed(path.clone(), symbols.clone())));
        loaded.chain(unloaded).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Does one small piece of the work that no keystroke waits for. Returns whether there was any.
    pub(super) fn work_on_closed_files(&mut self) -> bool {
        if let Some(loaded) = self.closed.finished.pop_front() {
            self.closed.in_flight -= 1;
            self.take_loaded(loaded);
        } else if self.closed.in_flight >= MOST_IN_FLIGHT {
            return false;
        } else if let Some((path, ticket)) = self.workspace.start_read() {
            self.closed.send(Load::Read(path, ticket));
        } else if !self.workspace.is_reading()
            && let Some(path) = self.workspace.next_outdated()
        {
            // A level's findings depend on its neighbours, so they wait until all have been read.
            self.check_closed(&path);
        } else {
            return false;
        }
        true
    }

    fn take_loaded(&mut self, loaded: Loaded) {
        let path = match loaded {
            Loaded::Read(path, ticket, contents) => {
                self.guarded(&path, |worker| worker.workspace.finish_read(&path, ticket, contents));
                self.needs_check |= !self.workspace.is_reading();
                path
            }
            Loaded::Compiled(path, compiled) => {
                match compiled {
                    Some(compiled) => _ = self.guarded(&path, |worker| worker.workspace.set_compiled(compiled)),
                    None => self.workspace.mark_crashed(&path),
                }
                self.needs_check |= self.open.contains_key(&path);
                path
            }
            Loaded::Solved(path, results) => {
                results.into_iter().for_each(|(job, result)| self.workspace.record(&job, result));
                self.workspace.outdate(&path);
                path
            }
        };
        // Checking such a file at once lets its document go, however many others are still to be read.
        if self.workspace.stands_alone(&path) || !self.workspace.is_reading() {
            self.check_closed(&path);
        }
    }

    /// Publishes a closed file's findings and unloads it, or first sends off the quick searches that they need.
    fn check_closed(&mut self, path: &Path) {
        if self.open.contains_key(path) {
            self.check(path);
            return;
        }
        if let Some(load) = self.work_before_check(path) {
            self.workspace.take_outdated(path);
            return self.closed.send(load);
        }
        if let Some(analysis) = self.check(path)
            && self.workspace.stands_alone(path)
        {
            let symbols = SymbolList::new(&*analysis.document, self.client.capabilities.encoding);
            self.closed.symbols.insert(path.to_owned(), symbols);
            self.workspace.unload(path);
        }
    }

    fn work_before_check(&mut self, path: &Path) -> Option<Load> {
        let document = self.workspace.document(path)?;
        if self.workspace.budget(path)?.limits(Tier::Quick).states == 0 {
            return None;
        }
        if document.needs_compiling() {
            return Some(Load::Compile(document));
        }
        let jobs = self.workspace.jobs(path, Tier::Quick);
        (!jobs.is_empty()).then(|| Load::Solve(path.to_owned(), jobs))
    }
}
