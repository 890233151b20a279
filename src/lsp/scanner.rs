//! Finds the workspace's files and watches them. The server does this itself, since Neovim on Linux does not.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::checker::{Checker, Message};
use crate::workspace::disk::{self, Found};

/// Linux watches one folder at a time, which spares us the ignored ones. Other systems watch a tree more cheaply.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

/// A handle on a thread that starts when there is first something to watch.
pub struct Scanner {
    checker: Checker,
    instructions: Option<Sender<Instruction>>,
}

enum Instruction {
    AddRoot(PathBuf),
    RemoveRoot(PathBuf),
    Follow(PathBuf),
    Changed(PathBuf),
    /// Changes were lost.
    Rescan,
}

impl Scanner {
    pub fn new(checker: Checker) -> Self {
        Self { checker, instructions: None }
    }

    pub fn change_roots(&mut self, added: Vec<PathBuf>, removed: Vec<PathBuf>) {
        let added = added.into_iter().filter(|root| root.is_absolute()).map(Instruction::AddRoot);
        removed.into_iter().map(Instruction::RemoveRoot).chain(added).for_each(|instruct| self.instruct(instruct));
    }

    /// Watches one file outside the roots.
    pub fn follow(&mut self, file: PathBuf) {
        self.instruct(Instruction::Follow(file));
    }

    fn instruct(&mut self, instruct: Instruction) {
        let instructions = self.instructions.get_or_insert_with(|| {
            let (sender, instructions) = channel();
            let (checker, events) = (self.checker.clone(), sender.clone());
            std::thread::spawn(move || Worker::new(checker, events).run(&instructions));
            sender
        });
        _ = instructions.send(instruct);
    }
}

struct Worker {
    checker: Checker,
    watcher: Option<RecommendedWatcher>,
    roots: BTreeSet<PathBuf>,
    /// Every folder that the walks have entered.
    folders: BTreeSet<PathBuf>,
    followed: BTreeSet<PathBuf>,
}

impl Worker {
    fn new(checker: Checker, events: Sender<Instruction>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| match event {
            Ok(event) if event.need_rescan() => _ = events.send(Instruction::Rescan),
            // Our own reading would otherwise wake us for ever.
            Ok(event) if matches!(event.kind, EventKind::Access(_)) => {}
            Ok(event) => event.paths.into_iter().for_each(|path| _ = events.send(Instruction::Changed(path))),
            Err(error) => tracing::warn!(%error, "a change on disk may have been missed"),
        });
        let watcher = watcher.inspect_err(|error| tracing::warn!(%error, "changes on disk will go unseen")).ok();
        Self { checker, watcher, roots: BTreeSet::new(), folders: BTreeSet::new(), followed: BTreeSet::new() }
    }

    fn run(mut self, instructions: &Receiver<Instruction>) {
        while let Ok(first) = instructions.recv() {
            // A burst of changes in one folder costs one listing.
            let mut changed: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
            for instruct in std::iter::once(first).chain(instructions.try_iter()) {
                match instruct {
                    Instruction::AddRoot(root) => self.add_root(root),
                    Instruction::RemoveRoot(root) => self.remove_root(root),
                    Instruction::Rescan => self.roots.clone().into_iter().for_each(|root| self.add_root(root)),
                    Instruction::Follow(file) => {
                        self.watch(file.parent().unwrap_or(&file), RecursiveMode::NonRecursive);
                        self.followed.insert(file.clone());
                        // It may have changed before the watch began.
                        self.checker.send(Message::Touched(file));
                    }
                    Instruction::Changed(path) if self.followed.contains(&path) => {
                        self.checker.send(Message::Touched(path))
                    }
                    Instruction::Changed(path) => {
                        if let Some(folder) = path.parent().filter(|&folder| self.folders.contains(folder)) {
                            changed.entry(folder.to_owned()).or_default().insert(path);
                        }
                    }
                }
            }
            changed.into_iter().for_each(|(folder, entries)| self.scan_entries(&folder, entries));
        }
    }

    fn add_root(&mut self, root: PathBuf) {
        if !WATCHES_EACH_FOLDER {
            self.watch(&root, RecursiveMode::Recursive);
        }
        self.followed.retain(|file| !file.starts_with(&root));
        self.roots.insert(root.clone());
        let files = self.walk(&root, |_| true);
        self.checker.send(Message::Scanned { top: root, files });
    }

    fn remove_root(&mut self, root: PathBuf) {
        self.roots.remove(&root);
        self.forget(&root);
        self.checker.send(Message::Scanned { top: root.clone(), files: Vec::new() });
        let overlapping = self.roots.iter().filter(|other| other.starts_with(&root) || root.starts_with(other));
        overlapping.cloned().collect::<Vec<_>>().into_iter().for_each(|other| self.add_root(other));
    }

    /// Walks from the folder rather than from each entry, so that what is hidden or ignored stays so.
    fn scan_entries(&mut self, folder: &Path, entries: BTreeSet<PathBuf>) {
        if entries.iter().any(|entry| entry.ends_with(".gitignore")) {
            self.forget(folder);
            let files = self.walk(folder, |_| true);
            return self.checker.send(Message::Scanned { top: folder.to_owned(), files });
        }
        entries.iter().for_each(|entry| self.forget(entry));
        let wanted = entries.clone();
        let files =
            BTreeSet::from_iter(self.walk(folder, move |path| path.ancestors().any(|above| wanted.contains(above))));
        for top in entries {
            let files = files.range(top.clone()..).take_while(|file| file.starts_with(&top)).cloned().collect();
            self.checker.send(Message::Scanned { top, files });
        }
    }

    fn walk(&mut self, folder: &Path, is_wanted: impl Fn(&Path) -> bool + Send + Sync + 'static) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for found in disk::walk(folder, is_wanted) {
            match found {
                Found::File(path) => files.push(path),
                Found::Folder(path) => {
                    if self.folders.insert(path.clone()) && WATCHES_EACH_FOLDER {
                        self.watch(&path, RecursiveMode::NonRecursive);
                    }
                }
                Found::Trouble(place, cause) => tracing::warn!(?place, cause, "part of the workspace cannot be listed"),
            }
        }
        files
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        if let Some(Err(error)) = self.watcher.as_mut().map(|watcher| watcher.watch(folder, mode)) {
            tracing::warn!(%error, folder = %folder.display(), "changes in a folder will go unseen");
        }
    }

    fn forget(&mut self, top: &Path) {
        let below: Vec<_> =
            self.folders.range(top.to_owned()..).take_while(|folder| folder.starts_with(top)).cloned().collect();
        for folder in below {
            self.folders.remove(&folder);
            if let Some(watcher) =
                self.watcher.as_mut().filter(|_| WATCHES_EACH_FOLDER || !self.roots.contains(&folder))
            {
                // The watch on a folder that is gone has gone with it.
                _ = watcher.unwatch(&folder);
            }
        }
    }
}
