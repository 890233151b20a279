//! The operating system's watches, and the ways in which they fail.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use notify::event::ModifyKind;
use notify::{Config, ErrorKind, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::Instruction;
use crate::workspace::disk::describe;

/// Linux watches one folder at a time, which spares us the ignored ones. Other systems watch a tree more cheaply.
pub const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

/// Why changes on disk go unseen.
pub enum WatchFailure {
    OutOfWatches,
    CannotStart(String),
    /// This file was saved, and no event followed.
    NoEvents(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    /// Any change to a file, or to the entries of a folder.
    Contents,
    /// Any change at any depth. Linux does not use it.
    Tree,
    /// Only the entries that come and go. In a folder such as `/tmp`, other programs' writes would keep us busy.
    Names,
}

/// A handle on the watches. Each lasts until it has been released as often as it was acquired.
#[derive(Clone)]
pub struct Watches(Arc<Mutex<[Group; 2]>>);

/// The watches that ask for the same kinds of event.
struct Group {
    kinds: EventKindMask,
    events: Sender<Instruction>,
    /// It is started for the first watch, and is absent within if that failed.
    watcher: Option<Option<RecommendedWatcher>>,
    uses: HashMap<PathBuf, usize>,
    /// The watches that were made or renewed in this round of work, which need not be renewed again.
    renewed: HashSet<PathBuf>,
    trees: HashSet<PathBuf>,
}

impl Watches {
    pub fn new(events: &Sender<Instruction>) -> Self {
        let names = EventKindMask::CREATE | EventKindMask::REMOVE | EventKindMask::MODIFY_NAME;
        let group = |kinds| Group {
            kinds,
            events: events.clone(),
            watcher: None,
            uses: HashMap::new(),
            renewed: HashSet::new(),
            trees: HashSet::new(),
        };
        Self(Arc::new(Mutex::new([EventKindMask::CORE, names].map(group))))
    }

    /// Watches what is at a path now, and returns whether that worked. It must be released either way.
    pub fn acquire(&self, interest: Interest, path: &Path) -> bool {
        let group = &mut self.groups()[usize::from(interest == Interest::Names)];
        *group.uses.entry(path.to_owned()).or_default() += 1;
        if interest == Interest::Tree {
            group.trees.insert(path.to_owned());
        } else if group.renewed.contains(path) || group.trees.iter().any(|tree| path.starts_with(tree)) {
            return true;
        }
        group.watch(path)
    }

    pub fn release(&self, interest: Interest, path: &Path) {
        let group = &mut self.groups()[usize::from(interest == Interest::Names)];
        let Some(uses) = group.uses.get_mut(path) else { return };
        *uses -= 1;
        if *uses == 0 {
            group.uses.remove(path);
            group.renewed.remove(path);
            group.trees.remove(path);
            if let Some(Some(watcher)) = &mut group.watcher {
                // The watch on something that is gone has gone with it.
                _ = watcher.unwatch(path);
            }
        }
    }

    pub fn end_round(&self) {
        self.groups().iter_mut().for_each(|group| group.renewed = HashSet::new());
    }

    /// Has Linux's watchers pass on every event that is waiting, which they do before they renew a watch.
    pub fn flush(&self) {
        for group in self.groups().iter_mut().filter(|_| WATCHES_EACH_FOLDER) {
            if let Some(path) = group.uses.keys().next().cloned() {
                group.watch(&path);
            }
        }
    }

    fn groups(&self) -> MutexGuard<'_, [Group; 2]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Group {
    fn watch(&mut self, path: &Path) -> bool {
        let mode = if self.trees.contains(path) { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        let Some(watcher) = self.watcher.get_or_insert_with(|| start(self.kinds, &self.events)) else { return false };
        let result = match is_simulated("no-watches") {
            true => Err(notify::Error::new(ErrorKind::MaxFilesWatch)),
            false => watcher.watch(path, mode),
        };
        match result {
            Ok(()) => _ = self.renewed.insert(path.to_owned()),
            Err(error) => {
                report(&error, &self.events);
                return false;
            }
        }
        true
    }
}

fn start(kinds: EventKindMask, events: &Sender<Instruction>) -> Option<RecommendedWatcher> {
    let (sender, is_silent) = (events.clone(), is_simulated("no-events"));
    let handle = move |event: notify::Result<notify::Event>| match event {
        _ if is_silent => {}
        Ok(event) if event.need_rescan() => _ = sender.send(Instruction::Rescan),
        // Our own reading would otherwise wake us for ever.
        Ok(event) if matches!(event.kind, EventKind::Access(_)) => {}
        Ok(event) => {
            // Windows reports a folder as modified whenever an entry is, and the entry has an event of its own.
            let is_vague = event.kind == EventKind::Modify(ModifyKind::Any);
            let paths = event.paths.into_iter().filter(|path| !(is_vague && path.is_dir()));
            paths.for_each(|path| _ = sender.send(Instruction::Changed(path)));
        }
        Err(error) => report(&error, &sender),
    };
    let fail = |error: &notify::Error| {
        let cause = if let ErrorKind::Io(error) = &error.kind { describe(error) } else { error.to_string() };
        _ = events.send(Instruction::Failed(WatchFailure::CannotStart(cause)));
    };
    RecommendedWatcher::new(handle, Config::default().with_event_kinds(kinds)).inspect_err(fail).ok()
}

/// Only a lack of watches is worth a message. What is missing or may not be read has no findings to keep up to date.
fn report(error: &notify::Error, events: &Sender<Instruction>) {
    match &error.kind {
        ErrorKind::MaxFilesWatch => _ = events.send(Instruction::Failed(WatchFailure::OutOfWatches)),
        ErrorKind::PathNotFound => {}
        ErrorKind::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {}
        _ => tracing::warn!(%error, "a change on disk may go unseen"),
    }
}

/// Lets a test of a debug build see a failure without changing the system's limits.
fn is_simulated(failure: &str) -> bool {
    cfg!(debug_assertions) && std::env::var_os("LEVELSMITH_DEBUG_DISK").is_some_and(|value| value == failure)
}
