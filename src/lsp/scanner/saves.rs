//! Notices a disk that sends no events: a save has changed a watched file, and no event for that file follows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::followed::Stamp;
use super::watches::WATCHES_EACH_FOLDER;

/// How long an event may take. The wait is short on Linux, whose watchers can then be made to pass on all they have.
const PATIENCE: Duration = Duration::from_secs(if WATCHES_EACH_FOLDER { 1 } else { 15 });

/// The open files whose every change must cause an event.
#[derive(Default)]
pub struct Saves(HashMap<PathBuf, State>);

enum State {
    /// Events account for the file up to this version.
    Explained(Option<Stamp>),
    AwaitingEvent(Instant),
    Overdue,
}

impl Saves {
    /// Starts afresh with a file whose watches are in place.
    pub fn track(&mut self, path: &Path) {
        self.0.insert(path.to_owned(), State::Explained(Stamp::of(path)));
    }

    pub fn forget(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn note_save(&mut self, path: &Path) {
        if let Some(state) = self.0.get_mut(path)
            && let State::Explained(known) = state
            && Stamp::of(path).is_some_and(|now| Some(&now) != known.as_ref())
        {
            *state = State::AwaitingEvent(Instant::now() + PATIENCE);
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.0.values().filter_map(|state| if let State::AwaitingEvent(due) = state { Some(*due) } else { None }).min()
    }

    /// The files whose wait for an event has just ended.
    pub fn take_due(&mut self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (path, state) in &mut self.0 {
            if matches!(state, State::AwaitingEvent(due) if *due <= Instant::now()) {
                *state = State::Overdue;
                paths.push(path.clone());
            }
        }
        paths
    }

    pub fn is_overdue(&self, path: &Path) -> bool {
        matches!(self.0.get(path), Some(State::Overdue))
    }
}
