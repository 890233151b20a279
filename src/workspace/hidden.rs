//! The levels below a book that a walk skips, since they are hidden or ignored by git. Their game still loads them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::books::{book_in, book_names, games_with_books};
use super::walk::has_extension;
use super::{FileContents, Workspace, disk};
use crate::model::Resemblance;

/// Other tools fill these folders with many files, and nobody keeps levels in them.
const TOOL_FOLDERS: [&str; 7] = [".git", ".hg", ".jj", ".svn", ".venv", "node_modules", "target"];
/// These three limit the search of one skipped folder, which may be a large tree of build output.
const MOST_FOLDERS: usize = 100;
const MOST_FILES: usize = 1_000;
const MOST_ENTRIES_IN_A_FOLDER: usize = 10_000;

#[derive(Clone, PartialEq)]
pub struct HiddenFile {
    pub path: PathBuf,
    /// The nearest book in a folder that is not skipped.
    pub(super) book: PathBuf,
    pub(super) resemblance: Resemblance,
}

impl HiddenFile {
    /// Absent if the file is missing, or belongs to a game that has no books.
    pub fn read(path: PathBuf, book: &Path) -> Option<Self> {
        let contents = path.is_file().then(|| FileContents::new(disk::read(&path)))?;
        Some(Self { resemblance: contents.resemblance()?, path, book: book.to_owned() })
    }
}

/// The entries of a folder that may be or hold levels, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES_IN_A_FOLDER);
    let entries = entries.map(|entry| (entry.file_type().is_ok_and(|kind| kind.is_dir()), entry.path()));
    let mut paths: Vec<_> =
        entries.filter(|(is_folder, path)| *is_folder || has_level_name(path)).map(|(_, path)| path).collect();
    paths.sort();
    paths
}

/// The files with a level's name at or below a skipped entry, the shallowest first. Drafts are left out.
///
/// `may_enter` is asked before each folder is read.
pub fn search(entry: &Path, mut may_enter: impl FnMut(&Path) -> bool) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), 0);
    let mut pending = VecDeque::from([entry.to_owned()]);
    while let Some(path) = pending.pop_front().filter(|_| files.len() < MOST_FILES) {
        let name = path.file_name().unwrap_or_default();
        if name.as_encoded_bytes().starts_with(b"_") || TOOL_FOLDERS.iter().any(|tool| name == *tool) {
            continue;
        }
        if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
            files.extend(Some(path).filter(|path| has_level_name(path)));
        } else if folders < MOST_FOLDERS && may_enter(&path) {
            folders += 1;
            pending.extend(entries(&path));
        }
    }
    files
}

fn has_level_name(path: &Path) -> bool {
    games_with_books().any(|(game, _)| has_extension(path, game.extensions()))
        && !book_names().any(|name| path.ends_with(name))
}

/// The book of each folder of a walk that has one. `top_book` is that of the folder where the walk began.
pub(super) fn books_of<'a>(folders: &'a BTreeSet<PathBuf>, top_book: Option<&Path>) -> BTreeMap<&'a Path, PathBuf> {
    let mut books = BTreeMap::new();
    for (index, folder) in folders.iter().enumerate() {
        let book = match index {
            0 => top_book.map(Path::to_owned),
            _ => book_in(folder).or_else(|| books.get(folder.parent()?).cloned()),
        };
        books.extend(book.map(|book| (folder.as_path(), book)));
    }
    books
}

/// The files with a level's name that a walk skipped in one of its folders.
pub(super) fn skipped_in(folder: &Path, is_listed: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    entries(folder).iter().filter(|entry| !is_listed(entry)).flat_map(|entry| search(entry, |_| true)).collect()
}

impl Workspace {
    /// Looks, on this thread, for the levels that a walk skipped. It is given all that the walk found.
    pub fn find_hidden(&mut self, folders: &BTreeSet<PathBuf>, files: &[PathBuf]) {
        let Some(top) = folders.first() else { return };
        let top_book = games_with_books().find_map(|(_, books)| self.nearest_book(&top.join("level"), books));
        let files: BTreeSet<_> = files.iter().map(PathBuf::as_path).collect();
        for (folder, book) in books_of(folders, top_book.as_deref()) {
            let book = self.pinned_book.as_ref().unwrap_or(&book);
            let skipped = skipped_in(folder, |entry| folders.contains(entry) || files.contains(entry));
            let hidden = skipped.into_iter().filter_map(|path| HiddenFile::read(path, book));
            self.hidden.extend(hidden.map(|file| (file.path.clone(), file)));
        }
    }

    /// Notes that at or below `top` there are exactly these hidden files.
    pub fn set_hidden(&mut self, top: &Path, files: Vec<HiddenFile>) {
        let files: BTreeMap<_, _> = files.into_iter().map(|file| (file.path.clone(), file)).collect();
        let former = self.hidden.range(top.to_owned()..).take_while(|(path, _)| path.starts_with(top));
        let former: Vec<_> = former.map(|(_, file)| file.clone()).collect();
        if former.iter().eq(files.values()) {
            return;
        }
        former.iter().for_each(|file| _ = self.hidden.remove(&file.path));
        former.iter().chain(files.values()).for_each(|file| self.outdate(&file.book));
        self.hidden.extend(files);
    }

    /// The hidden levels of a book, each named from the book's folder. Any other file has none.
    pub(super) fn hidden_levels(&self, book: &Path) -> Vec<String> {
        if self.hidden.is_empty() || !self.is_book(book) {
            return Vec::new();
        }
        let least = self.least_resemblance(book);
        let is_level = |file: &&HiddenFile| {
            file.book == book && file.resemblance >= least && !self.has_draft_name(&file.path, Some(book))
        };
        let name = |file: &HiddenFile| {
            let relative = book.parent().and_then(|folder| file.path.strip_prefix(folder).ok());
            relative.unwrap_or(&file.path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        };
        self.hidden.values().filter(is_level).map(name).collect()
    }
}
