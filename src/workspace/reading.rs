//! Reading closed files on another thread, and forgetting those that no other file needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::books::games_with_books;
use super::disk::{self, Unreadable};
use super::settings::SETTINGS_FILE;
use super::{Workspace, rules_path};
use crate::games;
use crate::model::{Document, Game, Input, Resemblance};
use crate::search::Monitor;

/// As much of loading a file as can be done without the workspace.
pub struct FileContents {
    pub(super) input: Result<Input, Box<Unreadable>>,
    /// The game that claims the file by its own name or text.
    pub(super) game: Option<&'static dyn Game>,
    /// That game's reading of it, if it was made in advance.
    pub(super) document: Option<Arc<dyn Document>>,
}

/// Tells one background read of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadTicket(u64);

impl FileContents {
    pub(super) fn new(input: Result<Input, Box<Unreadable>>) -> Self {
        let game = games::recognise(input.as_ref().unwrap_or_else(|unreadable| &unreadable.head));
        Self { input, game, document: None }
    }

    /// Reads a file from disk, with all its findings. It can be slow, and any thread may do it.
    pub fn read(path: &Path) -> Self {
        let contents = Self::new(disk::read(path));
        let document =
            contents.game.zip(contents.input.as_ref().ok()).map(|(game, input)| game.load_for_findings(input));
        Self { document, ..contents }
    }

    /// How much the file looks like a level of a game that has books. Absent if it cannot be one.
    pub(super) fn resemblance(&self) -> Option<Resemblance> {
        match self.game {
            Some(game) => game.books().map(|_| Resemblance::Full),
            None => games_with_books().find_map(|(_, books)| books.resemblance(self.text())),
        }
    }

    /// The text, or as much of its beginning as could be read.
    pub(super) fn text(&self) -> &Input {
        self.input.as_ref().unwrap_or_else(|unreadable| &unreadable.head)
    }
}

impl Workspace {
    /// Notes that a file on disk is new or has changed, so that it is read unless a buffer hides it.
    pub fn mark_unread(&mut self, path: PathBuf) {
        if path.ends_with(SETTINGS_FILE) {
            self.forget_settings(&path);
        } else if !self.is_open(&path) {
            self.unread.insert(path);
        }
    }

    /// Hands out the next file to read. Its contents go to [`Self::finish_read`].
    pub fn start_read(&mut self) -> Option<(PathBuf, ReadTicket)> {
        let path = self.unread.pop_first()?;
        self.tickets_issued += 1;
        self.reading.insert(path.clone(), ReadTicket(self.tickets_issued));
        Some((path, ReadTicket(self.tickets_issued)))
    }

    /// Takes in a file that was read, unless it has been opened, removed or read again since. Without contents, the
    /// reading crashed.
    pub fn finish_read(&mut self, path: &Path, ticket: ReadTicket, contents: Option<FileContents>) {
        if self.reading.get(path) == Some(&ticket) {
            self.reading.remove(path);
            match contents {
                Some(contents) => _ = self.reload_from(path, contents),
                None => self.mark_crashed(path),
            }
        }
    }

    /// Whether any file is waiting to be read, or being read.
    pub fn is_reading(&self) -> bool {
        !self.unread.is_empty() || !self.reading.is_empty()
    }

    /// Whether a file's findings depend on no other file but its settings, and no other file's on it.
    pub fn stands_alone(&self, path: &Path) -> bool {
        let game = self.files.get(path).and_then(|file| file.game);
        game.is_some_and(Game::stands_alone) && !self.files.contains_key(&rules_path(path))
    }

    /// Drops the document of a closed file that stands alone. It is read again if it is needed.
    pub fn unload(&mut self, path: &Path) {
        if self.stands_alone(path) && !self.is_open(path) {
            self.files.remove(path);
            self.outdated.remove(path);
            self.unloaded.insert(path.to_owned());
        }
    }

    pub fn is_unloaded(&self, path: &Path) -> bool {
        self.unloaded.contains(path)
    }

    /// Reads a file afresh, and returns whether it is one of ours. One that stands alone is left unloaded.
    pub fn discover(&mut self, path: &Path) -> bool {
        let contents = FileContents::new(disk::read(path));
        if contents.game.is_some_and(Game::stands_alone)
            && !self.files.contains_key(path)
            && self.game_of_book(path).is_none()
        {
            self.known.insert(path.to_owned());
            self.unloaded.insert(path.to_owned());
            return true;
        }
        self.reload_from(path, contents)
    }

    /// Whether a file has been read before, be it ours or not.
    pub fn is_known(&self, path: &Path) -> bool {
        self.known.contains(path)
    }

    /// Loads a file if it is unloaded, and compiles it on this thread. Returns whether there was much to compile.
    pub fn load_fully(&mut self, path: &Path) -> bool {
        self.read_once(path);
        let compiled = self.document(path).and_then(|document| document.compile(&Monitor::default()));
        compiled.map(|compiled| self.set_compiled(compiled)).is_some()
    }

    /// Takes in a document that was compiled. If its file has changed since, the newer text reuses what it can of it.
    pub fn set_compiled(&mut self, compiled: Arc<dyn Document>) {
        let path = &compiled.source().path;
        let Some(file) = self.files.get_mut(path).filter(|file| file.document.needs_compiling()) else { return };
        match self.buffers.get(path).zip(file.game) {
            Some((buffer, game)) => file.document = game.reload(buffer, &compiled),
            None if Arc::ptr_eq(file.document.source(), compiled.source()) => file.document = compiled.clone(),
            None => return,
        }
        self.outdated.insert(path.clone());
    }
}
