//! Changes on disk to the files that an open file draws on, which may lie outside the roots.

use std::path::{Path, PathBuf};

use super::books::book_names;
use super::rules_files::siblings;
use super::{SETTINGS_FILE, Workspace, disk, rules_path};

/// The names of the files that levels look for in their folder and above. They count even if git ignores them.
pub fn shared_file_names() -> impl Iterator<Item = &'static str> {
    std::iter::once(SETTINGS_FILE).chain(book_names())
}

/// Every path at which a file could change the findings of this one, other levels of its campaign aside.
pub fn paths_consulted_for(file: &Path) -> impl Iterator<Item = PathBuf> {
    let above = file.ancestors().skip(1).flat_map(|folder| shared_file_names().map(|name| folder.join(name)));
    above.chain(siblings(file))
}

/// Every path at which a settings file outside a root could apply to it.
pub fn settings_paths_above(root: &Path) -> impl Iterator<Item = PathBuf> {
    root.ancestors().skip(1).map(|folder| folder.join(SETTINGS_FILE))
}

/// What is at a path now.
pub struct DiskState {
    path: PathBuf,
    /// Absent if there is no file. If the file cannot be read, it is the reason.
    text: Option<String>,
}

impl DiskState {
    pub fn read(path: PathBuf) -> Self {
        let text = || disk::read(&path).map_or_else(|failure| failure.cause, |input| input.source.text().to_owned());
        Self { text: path.is_file().then(text), path }
    }
}

impl Workspace {
    /// Takes in the state of a path that some file consults. Nothing is outdated if it is as we knew it.
    pub fn take_disk_state(&mut self, DiskState { path, text }: DiskState) {
        if path.ends_with(SETTINGS_FILE) {
            let in_use = path.parent().and_then(|folder| self.settings.get(folder));
            if in_use.is_some_and(|settings| settings.text_of(&path) != text.as_deref()) {
                self.forget_settings(&path);
            }
            return;
        }
        match text {
            _ if self.is_open(&path) => {}
            None if self.is_known(&path) => self.remove(&path),
            None => {}
            Some(_) if !self.is_known(&path) => self.take_new_file(&path),
            Some(text) if self.document(&path).is_some_and(|document| document.source().text() == text) => {}
            Some(_) => self.mark_unread(path),
        }
    }

    /// Lets the open files use a book or a level file that has appeared.
    fn take_new_file(&mut self, path: &Path) {
        let Some((_, books)) = self.game_of_book(path) else { return self.outdate(&rules_path(path)) };
        let open = self.buffers.keys().filter(|open| self.nearest_book(open, books).as_deref() == Some(path));
        // A file of a game without books has no use for one.
        let may_use_it = |open: &&PathBuf| !self.files.contains_key(*open) || self.may_share_names(open);
        for level in open.filter(may_use_it).cloned().collect::<Vec<_>>() {
            let former = self.files.get(&level).and_then(|file| file.book.clone());
            self.reload(&level);
            former.into_iter().for_each(|book| self.remove_if_unused(&book));
        }
    }
}
