//! Which book a level draws on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Workspace;
use crate::games::GAMES;
use crate::model::{Books, Document, Game, Resemblance};

impl Workspace {
    /// Makes one file the book of every level, wherever it is and whatever its name.
    pub fn pin_book(&mut self, path: PathBuf) {
        self.pinned_book = Some(path);
    }

    /// Notes that a folder may hold a whole project, so that a book in it leaves alone what is plainly no level.
    pub fn set_project_folder(&mut self, folder: PathBuf) {
        self.project_folder = Some(folder);
    }

    /// The game whose book this file would be.
    pub(super) fn game_of_book(&self, path: &Path) -> Option<(&'static dyn Game, &'static dyn Books)> {
        let is_pinned = self.pinned_book.as_deref() == Some(path);
        games_with_books().find(|(_, books)| is_pinned || books.names().iter().any(|name| path.ends_with(name)))
    }

    /// The nearest file with a book's name in a level's folder or above it.
    pub(super) fn nearest_book(&self, level: &Path, books: &dyn Books) -> Option<PathBuf> {
        if let Some(pinned) = &self.pinned_book {
            return pinned.is_file().then(|| pinned.clone());
        }
        let limit = self.root_of(level).filter(|_| self.is_editor).cloned();
        for folder in level.ancestors().skip(1).filter(|folder| folder.is_absolute()) {
            let found =
                books.names().iter().map(|name| folder.join(name)).find(|path| self.is_open(path) || path.is_file());
            if found.is_some() || limit.as_deref() == Some(folder) || (limit.is_none() && is_repository_root(folder)) {
                return found;
            }
        }
        None
    }

    /// The game that claims a file just because it is below that game's book.
    pub(super) fn game_by_book(&mut self, input: &crate::model::Input) -> Option<&'static dyn Game> {
        let claims = |(_, books): &(_, &dyn Books)| {
            let Some(book) = self.nearest_book(&input.source.path, *books) else { return false };
            let is_new = self.is_editor && !self.is_known(&book);
            self.read_once(&book);
            if is_new {
                self.reload_below(&book);
            }
            self.is_book(&book) && books.resemblance(input) >= Some(self.least_resemblance(&book))
        };
        games_with_books().find(claims).map(|(game, _)| game)
    }

    /// How much a file below a book must look like a level to be taken for one. A project's top folder has other
    /// tools' files below it, while in a levels folder the game loads everything.
    pub(super) fn least_resemblance(&self, book: &Path) -> Resemblance {
        let Some(folder) = book.parent() else { return Resemblance::Extension };
        let is_workspace_folder = self.is_editor && self.root_of(book).is_some_and(|root| root == folder);
        let is_project_folder = self.project_folder.as_deref() == Some(folder) && self.pinned_book.is_none();
        if is_repository_root(folder) {
            Resemblance::Full
        } else if is_workspace_folder || is_project_folder {
            // It may as well be the levels folder, where a new or broken level must not go unnoticed.
            Resemblance::Partial
        } else {
            Resemblance::Extension
        }
    }

    pub fn is_book(&self, path: &Path) -> bool {
        self.files.contains_key(path) && self.game_of_book(path).is_some()
    }

    /// The levels that draw on a book.
    pub(super) fn levels_of_book<'a>(&'a self, book: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let folder = book.parent().filter(|_| self.pinned_book.is_none());
        let below = self.files.range(folder.map(Path::to_owned).unwrap_or_default()..);
        let below = below.take_while(move |(path, _)| folder.is_none_or(|folder| path.starts_with(folder)));
        below.filter(move |(_, file)| file.book.as_deref() == Some(book)).map(|(path, _)| path)
    }

    /// Reads again every file whose book may now be another one.
    pub(super) fn reload_below(&mut self, book: &Path) {
        let folder = book.parent().unwrap_or(book);
        let below = self.known.range(folder.to_owned()..).take_while(|path| path.starts_with(folder));
        for path in below
            .filter(|path| self.game_of_book(path).is_none() && !self.is_unloaded(path))
            .cloned()
            .collect::<Vec<_>>()
        {
            self.reload_soon(&path);
        }
    }

    /// Whether a file is of a game whose names can mean the same in other files.
    pub fn may_share_names(&self, path: &Path) -> bool {
        self.files.get(path).and_then(|file| file.game?.books()).is_some()
    }

    /// The files that share names with one: its book, all that book's levels, drafts too, and its transform rules.
    pub fn related_files(&self, path: &Path) -> Vec<Arc<dyn Document>> {
        let book = self.files.get(path).and_then(|file| file.book.as_deref()).unwrap_or(path);
        let paths = std::iter::once(book).chain(self.levels_of_book(book).map(PathBuf::as_path));
        paths.filter_map(|path| self.document(path)).chain(self.rules_document(path)).collect()
    }

    /// The book that a level at this path would have.
    pub fn book_for(&self, level: &Path, game: &dyn Game) -> Option<PathBuf> {
        self.nearest_book(level, game.books()?)
    }

    /// Whether a file's name, or a folder's below the levels folder, starts with `_`.
    pub(super) fn has_draft_name(&self, path: &Path, book: Option<&Path>) -> bool {
        let tops = [book.and_then(Path::parent), self.root_of(path).map(PathBuf::as_path)];
        let top = tops.into_iter().flatten().filter(|top| path.starts_with(top)).max().or(path.parent());
        let below = top.and_then(|top| path.strip_prefix(top).ok());
        below.is_some_and(|below| below.iter().any(|name| name.as_encoded_bytes().starts_with(b"_")))
    }
}

/// The file names that any game's book can have.
pub fn book_names() -> impl Iterator<Item = &'static str> {
    games_with_books().flat_map(|(_, books)| books.names()).copied()
}

/// The file on disk in this very folder that has a book's name.
pub fn book_in(folder: &Path) -> Option<PathBuf> {
    book_names().map(|name| folder.join(name)).find(|path| path.is_file())
}

pub(super) fn games_with_books() -> impl Iterator<Item = (&'static dyn Game, &'static dyn Books)> {
    GAMES.iter().filter_map(|&game| Some((game, game.books()?)))
}

fn is_repository_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}
