//! The scanner's loop. It turns events into scans, and tells the checker what they found.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Instant;

use super::followed::{Followed, Key};
use super::saves::Saves;
use super::tree::Tree;
use super::watches::{WATCHES_EACH_FOLDER, Watches};
use super::{ClientEvent, Instruction, WatchFailure};
use crate::lsp::checker::{Checker, Message};
use crate::workspace::{DiskState, paths_consulted_for, settings_paths_above, shared_file_names};

pub struct Worker {
    checker: Checker,
    /// The way into this thread's own queue.
    events: Sender<Instruction>,
    watches: Watches,
    tree: Tree,
    followed: Followed,
    saves: Saves,
    open: BTreeSet<PathBuf>,
    has_reported_failure: bool,
}

/// What the instructions that were waiting ask for, with each thing once.
#[derive(Default)]
struct Round {
    /// The files and folders to scan.
    tops: BTreeSet<PathBuf>,
    /// The places that our watches reported.
    events: BTreeSet<PathBuf>,
    /// The paths that the client reported.
    reports: BTreeSet<PathBuf>,
    opened: BTreeSet<PathBuf>,
    saved: Vec<PathBuf>,
    saves_to_judge: Vec<PathBuf>,
    has_lost_events: bool,
    /// Whether the roots or the open files have changed.
    needs_other_paths: bool,
}

impl Worker {
    pub fn new(checker: Checker, events: Sender<Instruction>) -> Self {
        let watches = Watches::new(&events);
        Self {
            checker,
            events,
            tree: Tree::new(watches.clone()),
            followed: Followed::new(watches.clone()),
            watches,
            saves: Saves::default(),
            open: BTreeSet::new(),
            has_reported_failure: false,
        }
    }

    pub fn run(mut self, instructions: &Receiver<Instruction>) {
        loop {
            let first = match self.saves.next_due() {
                Some(due) => instructions.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => instructions.recv().ok(),
            };
            let mut round = Round::default();
            first.into_iter().chain(instructions.try_iter()).for_each(|instruction| self.note(instruction, &mut round));
            // A bug that one file meets must not end the watching of all the others.
            _ = catch_unwind(AssertUnwindSafe(|| self.work(&round)));
            self.watches.end_round();
        }
    }

    fn note(&mut self, instruction: Instruction, round: &mut Round) {
        match instruction {
            Instruction::Client(event, path) => self.note_client_event(event, path, round),
            Instruction::Changed(place) => _ = round.events.insert(place),
            Instruction::Rescan => round.has_lost_events = true,
            Instruction::JudgeSave(path) => round.saves_to_judge.push(path),
            Instruction::Failed(failure) => self.report(failure),
        }
    }

    fn note_client_event(&mut self, event: ClientEvent, path: PathBuf, round: &mut Round) {
        use ClientEvent::*;
        round.needs_other_paths |= matches!(event, RootAdded | RootRemoved | Opened | Closed);
        match event {
            RootAdded => {
                self.tree.roots.insert(path.clone());
                round.tops.insert(path);
            }
            RootRemoved => {
                self.tree.roots.remove(&path);
                round.tops.extend(self.tree.affected_by_report(&path));
                round.tops.insert(path);
            }
            Opened => {
                self.open.insert(path.clone());
                round.opened.insert(path);
            }
            Saved => {
                round.saved.push(path.clone());
                round.reports.insert(path);
            }
            Closed => {
                self.open.remove(&path);
                self.saves.forget(&path);
                round.reports.insert(path);
            }
            Changed if path.is_dir() => {}
            Changed | CreatedOrDeleted => _ = round.reports.insert(path),
        }
    }

    fn work(&mut self, round: &Round) {
        let mut heard_of: BTreeSet<_> = match round.has_lost_events {
            true => self.followed.keys().cloned().collect(),
            false => round.events.iter().flat_map(|place| self.followed.affected_by(place)).cloned().collect(),
        };
        heard_of.extend(round.opened.iter().map(|path| consulted(path)));
        let mut changed = heard_of.clone();
        if !round.reports.is_empty() {
            // What the client reports may be the only news that we get, so the followed paths are checked too.
            changed.extend(self.followed.changed().cloned());
        }
        if round.needs_other_paths {
            self.choose_consulted_paths(&mut changed, round);
        }
        let mut tops = round.tops.clone();
        let mut states = Vec::new();
        for key in changed {
            match key.owner {
                Some(owner) => tops.extend(self.tree.affected_by(&owner).into_iter().chain([owner])),
                None => {
                    self.followed.follow(key.clone());
                    // An open file's buffer wins over the disk, but settings are always read from the disk.
                    if !self.open.contains(&key.path) || shared_file_names().any(|name| key.path.ends_with(name)) {
                        states.push(DiskState::read(key.path));
                    }
                }
            }
        }
        if !states.is_empty() {
            self.checker.send(Message::Touched(states));
        }
        self.check_saves(round, &heard_of);
        tops.extend(round.events.iter().filter_map(|place| self.tree.affected_by(place)));
        tops.extend(round.reports.iter().filter_map(|path| self.tree.affected_by_report(path)));
        if !tops.is_empty() {
            let scans = self.tree.scan(&tops, &mut self.followed);
            self.checker.send(Message::Scanned(scans));
        }
    }

    /// Drops the paths that nothing consults any longer, and adds the new ones to `changed`.
    fn choose_consulted_paths(&mut self, changed: &mut BTreeSet<Key>, round: &Round) {
        let of_open_files = self.open.iter().flat_map(|file| paths_consulted_for(file).chain([file.clone()]));
        let of_roots = self.tree.roots.iter().flat_map(|root| settings_paths_above(root));
        let wanted: BTreeSet<_> = of_open_files.chain(of_roots).map(|path| Key { owner: None, path }).collect();
        let former: BTreeSet<_> = self.followed.keys().take_while(|key| key.owner.is_none()).cloned().collect();
        former.difference(&wanted).for_each(|key| self.followed.unfollow(key));
        changed.retain(|key| key.owner.is_some() || wanted.contains(key));
        // The checker may have read a file before its watch began.
        changed.extend(wanted.difference(&former).cloned());
        // If watching has failed, opening a file is the moment to catch up on what it draws on.
        if self.has_reported_failure && !round.opened.is_empty() {
            changed.extend(self.followed.changed().cloned());
        }
    }

    fn check_saves(&mut self, round: &Round, heard_of: &BTreeSet<Key>) {
        if self.has_reported_failure {
            return self.saves = Saves::default();
        }
        // Other systems may spell a path in an event otherwise than we do, so there any event counts for every file.
        let counts_for_all = !WATCHES_EACH_FOLDER && !round.events.is_empty();
        for path in self.open.iter().filter(|path| counts_for_all || heard_of.contains(&consulted(path))) {
            if self.followed.is_fully_watched(&consulted(path)) {
                self.saves.track(path);
            } else {
                self.saves.forget(path);
            }
        }
        round.saved.iter().for_each(|path| self.saves.note_save(path));
        if let Some(path) = round.saves_to_judge.iter().find(|path| self.saves.is_overdue(path)) {
            self.report(WatchFailure::NoEvents(path.clone()));
        }
        for path in self.saves.take_due() {
            // On a busy machine the event may still be on its way, so the judgement queues behind it.
            self.watches.flush();
            _ = self.events.send(Instruction::JudgeSave(path));
        }
    }

    fn report(&mut self, failure: WatchFailure) {
        if !std::mem::replace(&mut self.has_reported_failure, true) {
            self.checker.send(Message::WatchFailed(failure));
        }
    }
}

/// The key of a path that the checker is told of.
fn consulted(path: &Path) -> Key {
    Key { owner: None, path: path.to_owned() }
}
