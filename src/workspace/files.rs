//! Reading files into the workspace, and noting what each change outdates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaigns::CampaignEntry;
use super::invalid_file::InvalidFile;
use super::rules_files::rules_path;
use super::settings::SETTINGS_FILE;
use super::{Analysis, Workspace, disk};
use crate::base::Source;
use crate::games;
use crate::model::{Document, Game, Input};

pub struct File {
    /// Absent for a [`InvalidFile`].
    pub game: Option<&'static dyn Game>,
    pub document: Arc<dyn Document>,
    pub book: Option<PathBuf>,
    /// Absent for a draft, and for a file outside the roots, whose neighbours we do not know.
    pub campaign_entry: Option<CampaignEntry>,
    pub is_draft: bool,
    /// The last one made, which may be of an earlier text.
    pub analysis: Option<Arc<Analysis>>,
}

impl File {
    pub fn new(game: Option<&'static dyn Game>, document: Arc<dyn Document>) -> Self {
        Self { game, document, book: None, campaign_entry: None, is_draft: false, analysis: None }
    }
}

impl Workspace {
    /// Opens a buffer, or gives it new text.
    pub fn edit(&mut self, path: &Path, text: String) {
        let input = match self.buffers.get(path) {
            Some(earlier) if text.len() <= disk::LARGEST_FILE => earlier.revised(text),
            _ => Input::new(Source::new(path, text)),
        };
        self.buffers.insert(path.to_owned(), input);
        self.reload(path);
    }

    /// Drops a buffer. The file on disk takes its place if it is wanted, or if it is the book of other files.
    pub fn close(&mut self, path: &Path, is_wanted: bool) {
        self.buffers.remove(path);
        let book = self.files.get(path).and_then(|file| file.book.clone());
        if is_wanted || (self.levels_of_book(path).next().is_some() && path.is_file()) {
            self.reload(path);
        } else {
            self.remove(path);
        }
        let is_unused = |book: &PathBuf| {
            self.root_of(book).is_none() && !self.is_open(book) && self.levels_of_book(book).next().is_none()
        };
        if let Some(book) = book.filter(is_unused) {
            self.remove(&book);
        }
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.buffers.contains_key(path)
    }

    /// Reads a file afresh, from its buffer or from disk. Returns whether it is one of ours.
    pub fn reload(&mut self, path: &Path) -> bool {
        if path.ends_with(SETTINGS_FILE) {
            self.forget_settings(path);
            return false;
        }
        let before = (self.known.contains(path), self.is_book(path));
        self.load(path);
        if self.game_of_book(path).is_some() && before != (true, self.is_book(path)) {
            self.reload_below(path);
        }
        self.files.contains_key(path)
    }

    /// Reads a file, unless another has already needed it.
    pub fn read_once(&mut self, path: &Path) {
        if !self.known.contains(path) && !path.ends_with(SETTINGS_FILE) {
            self.load(path);
        }
    }

    /// Follows a change on disk, which matters only if no buffer hides it.
    pub fn reload_closed(&mut self, path: &Path) {
        if !self.is_open(path) || path.ends_with(SETTINGS_FILE) {
            self.reload(path);
        }
    }

    pub fn remove(&mut self, path: &Path) {
        if path.ends_with(SETTINGS_FILE) {
            self.forget_settings(path);
        }
        self.replace(path, None);
        if self.known.remove(path) && self.game_of_book(path).is_some() {
            self.reload_below(path);
        }
    }

    /// Only files under a root form campaigns.
    pub fn set_roots(&mut self, roots: Vec<PathBuf>) {
        self.roots = roots;
        self.known.clone().iter().for_each(|path| self.load(path));
    }

    /// The outermost root that holds a file.
    pub(super) fn root_of(&self, path: &Path) -> Option<&PathBuf> {
        self.roots.iter().filter(|root| path.starts_with(root)).min()
    }

    pub(super) fn load(&mut self, path: &Path) {
        self.known.insert(path.to_owned());
        let read = self.buffers.get(path).cloned().map_or_else(|| disk::read(path), disk::within_limit);
        let input = read.as_ref().unwrap_or_else(|unreadable| &unreadable.head);
        let file = match self.game_of_book(path) {
            Some((game, books)) if games::recognise(input).is_none_or(|other| other.name() == game.name()) => {
                let is_book = self.pinned_book.as_deref() == Some(path)
                    || books.claims(input)
                    || self.levels_of_book(path).next().is_some()
                    || self.former_game(path).is_some();
                is_book.then(|| File::new(Some(game), books.load(input)))
            }
            _ => self.load_level(input),
        };
        let file = file.map(|file| match &read {
            Ok(_) => file,
            Err(unreadable) => {
                File { game: None, document: InvalidFile::unreadable(unreadable), campaign_entry: None, ..file }
            }
        });
        let book = file.as_ref().and_then(|file| file.book.clone());
        self.replace(path, file);
        // A level needs it, so it is a book however it looks.
        if let Some(book) = book.filter(|book| !self.files.contains_key(book)) {
            self.load(&book);
            if self.is_book(&book) {
                self.reload_below(&book);
            }
        }
    }

    /// A half-typed file stays what it was.
    fn former_game(&self, path: &Path) -> Option<&'static dyn Game> {
        self.files.get(path)?.game.filter(|_| self.is_open(path))
    }

    fn load_level(&mut self, input: &Input) -> Option<File> {
        let path = &input.source.path;
        let game = games::recognise(input).or_else(|| self.game_by_book(input)).or_else(|| self.former_game(path))?;
        let document =
            self.files.get(path).map_or_else(|| game.load(input), |earlier| game.reload(input, &earlier.document));
        let mut file = File::new(Some(game), document);
        let root = self.root_of(path).cloned();
        let mut holder = root.as_ref().and(path.parent()).map(Path::to_owned);
        if let Some(books) = game.books() {
            file.book = self.nearest_book(path, books);
            file.is_draft = self.has_draft_name(path, file.book.as_deref());
            holder = root.filter(|_| !file.is_draft).map(|root| file.book.clone().unwrap_or(root));
        }
        file.campaign_entry = holder.zip(file.document.campaign_position()).map(|(holder, place)| CampaignEntry {
            campaign: (game.name(), holder),
            order: place.order,
            id: place.id.clone(),
            path: path.clone(),
        });
        Some(file)
    }

    pub(super) fn replace(&mut self, path: &Path, file: Option<File>) {
        let former = self.files.remove(path);
        if former.is_none() && file.is_none() {
            return;
        }
        self.outdated.insert(path.to_owned());
        self.outdated.extend(Some(rules_path(path)).filter(|rules| self.files.contains_key(rules)));
        if self.game_of_book(path).is_some() {
            let levels_of_book: Vec<_> = self.levels_of_book(path).cloned().collect();
            self.outdated.extend(levels_of_book);
        }
        if let Some(campaign_entry) = former.as_ref().and_then(|former| former.campaign_entry.as_ref()) {
            self.outdated.extend(self.campaigns.remove(campaign_entry));
        }
        if let Some(file) = file {
            self.outdated
                .extend(file.campaign_entry.iter().flat_map(|campaign_entry| self.campaigns.insert(campaign_entry)));
            self.files.insert(path.to_owned(), File { analysis: former.and_then(|former| former.analysis), ..file });
        }
    }
}
