//! Finds the workspace's files and watches them. The server does this itself, since Neovim on Linux does not.
//!
//! An event only says where to look. The answer to it is always to watch that place anew and then read it, so events
//! may come late, twice or out of order.

mod followed;
mod saves;
mod tree;
mod watches;
mod worker;

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

pub use self::tree::Scan;
pub use self::watches::WatchFailure;
use self::worker::Worker;
use super::checker::Checker;

/// A handle on a thread that starts when there is first something to watch.
pub struct Scanner {
    checker: Checker,
    instructions: Option<Sender<Instruction>>,
}

/// What the client has told us about a path.
#[derive(Clone, Copy)]
pub enum ClientEvent {
    RootAdded,
    RootRemoved,
    Opened,
    Saved,
    Closed,
    /// A file's contents have changed on disk.
    Changed,
    /// A file or folder has been created, deleted or renamed.
    CreatedOrDeleted,
}

enum Instruction {
    Client(ClientEvent, PathBuf),
    /// One of our watches reports a change.
    Changed(PathBuf),
    /// Changes were lost.
    Rescan,
    /// Every event that the save of this file can have caused has been delivered.
    JudgeSave(PathBuf),
    Failed(WatchFailure),
}

impl Scanner {
    pub fn new(checker: Checker) -> Self {
        Self { checker, instructions: None }
    }

    pub fn tell(&mut self, event: ClientEvent, path: PathBuf) {
        // A buffer without a file has a relative path.
        if !path.is_absolute() {
            return;
        }
        let instructions = self.instructions.get_or_insert_with(|| {
            let (sender, instructions) = channel();
            let (checker, events) = (self.checker.clone(), sender.clone());
            std::thread::spawn(move || Worker::new(checker, events).run(&instructions));
            sender
        });
        _ = instructions.send(Instruction::Client(event, path));
    }
}
