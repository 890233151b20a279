//! Every file that uses a book's names, as the disk and the open buffers have them now.
//!
//! A rename that missed a file would break it, so this does not rely on the roots or on news from the disk.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::walk::{Found, has_extension, walk};
use super::{FileContents, Workspace, disk, hidden};
use crate::base::Refusal;
use crate::model::{Document, Game, Resemblance};

/// How many folders and files are listed below a book outside the roots, which could be in a home folder.
const MOST_OUTSIDE_THE_ROOTS: usize = 20_000;

/// What the workspace knows that the search for a book's users needs. Any thread may finish the search.
pub struct BookUsers {
    game: &'static dyn Game,
    /// The file that was asked about.
    own: Arc<dyn Document>,
    book: PathBuf,
    /// Every loaded book of the game. Through a link, several of them can be one file.
    books: Vec<LoadedBook>,
    /// Every open file of the game, with its book.
    open: Vec<(Arc<dyn Document>, Option<PathBuf>)>,
    /// The game's closed files. One whose text is the same on disk need not be parsed again.
    closed: HashMap<PathBuf, Arc<dyn Document>>,
}

struct LoadedBook {
    path: PathBuf,
    is_in_a_root: bool,
    least_resemblance: Resemblance,
}

impl Workspace {
    /// Absent for a file that neither has nor is a book.
    pub fn book_users(&self, path: &Path) -> Option<BookUsers> {
        let book_of = |path: &Path| self.files[path].book.clone().or_else(|| self.is_book(path).then(|| path.into()));
        let file = self.files.get(path)?;
        let mut users = BookUsers {
            game: file.game?,
            own: file.document.clone(),
            book: book_of(path)?,
            books: Vec::new(),
            open: Vec::new(),
            closed: HashMap::new(),
        };
        for (path, file) in &self.files {
            if self.is_book(path) {
                let (is_in_a_root, least_resemblance) = (self.root_of(path).is_some(), self.least_resemblance(path));
                users.books.push(LoadedBook { path: path.clone(), is_in_a_root, least_resemblance });
            }
            match file.game {
                Some(game) if game.name() != users.game.name() => {}
                _ if self.is_open(path) => users.open.push((file.document.clone(), book_of(path))),
                _ => _ = users.closed.insert(path.clone(), file.document.clone()),
            }
        }
        Some(users)
    }
}

impl BookUsers {
    /// The book and all its levels, drafts and hidden ones too. It reads the disk.
    ///
    /// A file that has several paths comes once, as its buffer if it is open.
    pub fn find(mut self) -> Result<Vec<Arc<dyn Document>>, Refusal> {
        let real_book = real(&self.book);
        self.books.retain(|book| real(&book.path) == real_book);
        // Closed files get the spelling of the file that was asked about.
        self.books.sort_by_key(|book| book.path != self.book);
        let mut documents = vec![self.own.clone()];
        let mut seen = HashSet::from([real(&self.own.source().path)]);
        let mut other_buffers = HashMap::new();
        for (document, book) in &self.open {
            let path = real(&document.source().path);
            if book.as_deref().is_none_or(|book| real(book) != real_book) {
                other_buffers.insert(path, document.clone());
            } else if seen.insert(path) {
                documents.push(document.clone());
            }
        }
        for book in &self.books {
            for path in std::iter::once(book.path.clone()).chain(self.files_below(book)?) {
                let real_path = real(&path);
                if !seen.contains(&real_path)
                    && let Some(document) = other_buffers.remove(&real_path).or_else(|| self.read(&path, book))
                {
                    seen.insert(real_path);
                    documents.push(document);
                }
            }
        }
        documents.sort_by(|a, b| a.source().path.cmp(&b.source().path));
        Ok(documents)
    }

    /// The files on disk that have a level's name, and this book as their nearest.
    fn files_below(&self, book: &LoadedBook) -> Result<Vec<PathBuf>, Refusal> {
        let top = book.path.parent().unwrap_or(&book.path);
        let refusal = |cause: String| {
            let advice = "open the levels folder as a workspace folder";
            Refusal::from(format!("not every level of {} can be found: {cause}; {advice}", book.path.display()))
        };
        let (mut folders, mut files) = (BTreeSet::new(), BTreeSet::new());
        for found in walk(top, |_, _| true) {
            match found {
                Found::Folder(path) => _ = folders.insert(path),
                Found::File(path) | Found::Link(path) => _ = files.insert(path),
                Found::Trouble(..) if book.is_in_a_root || !top.exists() => {}
                Found::Trouble(place, cause) => {
                    return Err(refusal(format!(
                        "{} cannot be read ({cause})",
                        place.as_deref().unwrap_or(top).display()
                    )));
                }
            }
            if !book.is_in_a_root && folders.len() + files.len() > MOST_OUTSIDE_THE_ROOTS {
                return Err(refusal("its folder holds too many files".to_owned()));
            }
        }
        let mut own_folders = hidden::books_of(&folders, Some(&book.path));
        own_folders.retain(|_, nearest| *nearest == book.path);
        let is_listed = |entry: &Path| folders.contains(entry) || files.contains(entry);
        let skipped = own_folders.keys().flat_map(|folder| hidden::skipped_in(folder, is_listed));
        let listed = files.iter().filter(|file| {
            has_extension(file, self.game.extensions())
                && !super::book_names().any(|name| file.ends_with(name))
                && file.parent().is_some_and(|folder| own_folders.contains_key(folder))
        });
        Ok(listed.cloned().chain(skipped).collect())
    }

    /// Absent for a file that is neither the book nor a level.
    fn read(&self, path: &Path, book: &LoadedBook) -> Option<Arc<dyn Document>> {
        let input = disk::read(path).ok()?;
        if let Some(known) = self.closed.get(path).filter(|known| known.source().text() == input.source.text()) {
            return Some(known.clone());
        }
        if path == book.path {
            return Some(self.game.books()?.load(&input));
        }
        let contents = FileContents::new(Ok(input));
        (contents.resemblance()? >= book.least_resemblance).then(|| self.game.load(contents.text()))
    }
}

/// The path without links, which is the same for every spelling of one file.
fn real(path: &Path) -> PathBuf {
    let of_unsaved_file = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(of_unsaved_file).unwrap_or_else(|| path.to_owned())
}
