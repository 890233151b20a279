//! Reading files into the workspace, and noting what each change outdates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaigns::CampaignEntry;
use super::invalid_file::InvalidFile;
use super::rules_files::rules_path;
use super::settings::SETTINGS_FILE;
use super::{Analysis, FileContents, Workspace, disk};
use crate::base::Source;
use crate::model::{Document, Game, Input};

pub struct File {
    /// Absent for an [`InvalidFile`].
    pub game: Option<&'static dyn Game>,
    pub document: Arc<dyn Document>,
    pub book: Option<PathBuf>,
    /// Absent for a draft, and for a file outside the roots, whose neighbours we do not know.
    pub campaign_entry: Option<CampaignEntry>,
    pub is_draft: bool,
    /// The last analysis, which may be of an earlier text.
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
        self.paused.remove(path);
        let book = self.files.get(path).and_then(|file| file.book.clone());
        if is_wanted || (self.levels_of_book(path).next().is_some() && path.is_file()) {
            self.reload_soon(path);
        } else {
            self.remove(path);
        }
        book.into_iter().for_each(|book| self.remove_if_unused(&book));
    }

    /// Drops a book outside the roots that no file draws on.
    pub(super) fn remove_if_unused(&mut self, book: &Path) {
        if self.root_of(book).is_none() && !self.is_open(book) && self.levels_of_book(book).next().is_none() {
            self.remove(book);
        }
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.buffers.contains_key(path)
    }

    /// Reads a file afresh, from its buffer or from disk. Returns whether it is one of ours.
    pub fn reload(&mut self, path: &Path) -> bool {
        self.reload_from(path, self.contents_of(path))
    }

    pub(super) fn reload_from(&mut self, path: &Path, contents: FileContents) -> bool {
        if path.ends_with(SETTINGS_FILE) {
            self.forget_settings(path);
            return false;
        }
        // A link that leads nowhere is listed, but no level takes it for its book.
        if self.is_editor
            && contents.input.is_err()
            && self.game_of_book(path).is_some()
            && !self.is_open(path)
            && !path.is_file()
        {
            self.remove(path);
            return false;
        }
        let was_known = self.known.contains(path);
        let was_book = self.is_book(path);
        self.load_from(path, contents);
        if self.game_of_book(path).is_some() && (!was_known || was_book != self.is_book(path)) {
            self.reload_below(path);
        }
        self.files.contains_key(path)
    }

    /// As [`Self::reload`], but in an editor a closed file is left to be read in the background.
    pub(super) fn reload_soon(&mut self, path: &Path) {
        if self.is_editor && !self.is_open(path) {
            self.mark_unread(path.to_owned());
        } else {
            self.reload(path);
        }
    }

    /// Reads a file on this thread, unless it has been read and is still loaded.
    pub fn read_once(&mut self, path: &Path) {
        if (!self.known.contains(path) || self.unloaded.contains(path)) && !path.ends_with(SETTINGS_FILE) {
            self.load_from(path, self.contents_of(path));
        }
    }

    pub fn remove(&mut self, path: &Path) {
        if path.ends_with(SETTINGS_FILE) {
            self.forget_settings(path);
        }
        self.unread.remove(path);
        self.reading.remove(path);
        let book = self.files.get(path).and_then(|file| file.book.clone());
        self.replace(path, None);
        // The file may have been a book only because this level drew on it.
        if let Some(book) = book.filter(|book| self.is_book(book) && self.levels_of_book(book).next().is_none()) {
            self.reload_soon(&book);
        }
        if self.known.remove(path) && self.game_of_book(path).is_some() {
            self.reload_below(path);
        }
    }

    /// Replaces a file's document with a finding that says that it crashed us, so that nothing older is shown for it.
    pub fn mark_crashed(&mut self, path: &Path) {
        let cause = "levelsmith crashed on this file, which is a bug in levelsmith";
        self.replace(path, Some(File::new(None, InvalidFile::unreadable(path, cause))));
    }

    /// Sets the folders whose files form campaigns, and reads again the files that are under an old or a new one.
    pub fn set_roots(&mut self, roots: Vec<PathBuf>) {
        let former = std::mem::replace(&mut self.roots, roots);
        let has_moved = |path: &&PathBuf| outermost(&former, path) != outermost(&self.roots, path);
        for path in self.known.iter().filter(has_moved).cloned().collect::<Vec<_>>() {
            self.reload_soon(&path);
        }
    }

    /// The outermost root that holds a file.
    pub(super) fn root_of(&self, path: &Path) -> Option<&PathBuf> {
        outermost(&self.roots, path)
    }

    fn contents_of(&self, path: &Path) -> FileContents {
        FileContents::new(self.buffers.get(path).cloned().map_or_else(|| disk::read(path), disk::within_limit))
    }

    fn load_from(&mut self, path: &Path, contents: FileContents) {
        self.known.insert(path.to_owned());
        if self.is_open(path) {
            self.unread.remove(path);
            self.reading.remove(path);
        }
        let input = contents.text();
        let file = match self.game_of_book(path) {
            Some((game, books)) if contents.game.is_none_or(|other| other.name() == game.name()) => {
                let is_book = self.pinned_book.as_deref() == Some(path)
                    || books.claims(input)
                    || self.levels_of_book(path).next().is_some()
                    || self.former_game(path).is_some();
                is_book.then(|| File::new(Some(game), books.load(input)))
            }
            _ => self.load_level(&contents),
        };
        let file = file.map(|file| match &contents.input {
            Ok(_) => file,
            Err(unreadable) => File {
                game: None,
                document: InvalidFile::unreadable(path, &unreadable.cause),
                campaign_entry: None,
                ..file
            },
        });
        let book = file.as_ref().and_then(|file| file.book.clone());
        // Nothing compiles a closed file, so it gets the rest of its findings from a read in the background.
        let lacks_findings =
            contents.document.is_none() && file.as_ref().is_some_and(|file| file.document.needs_compiling());
        if self.is_editor && lacks_findings {
            self.mark_unread(path.to_owned());
        }
        self.replace(path, file);
        // A file that a level draws on is a book, even if its own text does not look like one.
        if let Some(book) = book.filter(|book| !self.files.contains_key(book)) {
            self.load_from(&book, self.contents_of(&book));
            if self.is_book(&book) {
                self.reload_below(&book);
            }
        }
    }

    /// The game that an open file had, which it keeps while it is half typed and no game would claim it.
    fn former_game(&self, path: &Path) -> Option<&'static dyn Game> {
        if self.is_open(path) { self.files.get(path)?.game } else { None }
    }

    fn load_level(&mut self, contents: &FileContents) -> Option<File> {
        let input = contents.text();
        let path = &input.source.path;
        let game = contents.game.or_else(|| self.game_by_book(input)).or_else(|| self.former_game(path))?;
        let document = match (&contents.document, self.files.get(path)) {
            (Some(document), _) => document.clone(),
            (None, Some(earlier)) => game.reload(input, &earlier.document),
            (None, None) => game.load(input),
        };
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

    /// Puts in or takes out a file, and marks as outdated every file that may notice.
    pub(super) fn replace(&mut self, path: &Path, file: Option<File>) {
        let former = self.files.remove(path);
        let was_unloaded = self.unloaded.remove(path);
        if former.is_none() && !was_unloaded && file.is_none() {
            return;
        }
        self.outdated.insert(path.to_owned());
        self.outdated.extend(Some(rules_path(path)).filter(|rules| self.files.contains_key(rules)));
        if (former.is_some() || was_unloaded) != file.is_some() {
            self.outdate_broken_settings_above(path);
        }
        // A level's board offers its own rules for as long as their file exists.
        if former.is_some() != file.is_some() {
            self.outdated.extend(self.loaded_level_files_of(path));
        }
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

fn outermost<'a>(roots: &'a [PathBuf], path: &Path) -> Option<&'a PathBuf> {
    roots.iter().filter(|root| path.starts_with(root)).min()
}
