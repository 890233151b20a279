//! The folders under the roots: lists them, and keeps the watches that their listings depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::channel;

use super::followed::{Followed, Key, Route};
use super::watches::{Interest, WATCHES_EACH_FOLDER, Watches};
use crate::workspace::hidden::{self, HiddenFile};
use crate::workspace::walk::{self, Found, IGNORE_NAMES, may_be_ours};
use crate::workspace::{book_in, book_names, shared_file_names};

/// At or below `top` there are exactly these files, and any of them may have changed.
pub struct Scan {
    pub top: PathBuf,
    pub files: Vec<PathBuf>,
    pub hidden: Vec<HiddenFile>,
}

pub struct Tree {
    watches: Watches,
    pub roots: BTreeSet<PathBuf>,
    /// The roots that are watched as a whole, on the systems that do so.
    watched_roots: BTreeMap<PathBuf, ()>,
    /// Every folder that the walks have entered, with the nearest book at or above it.
    folders: BTreeMap<PathBuf, Option<Arc<Path>>>,
    /// The skipped folders that were searched for hidden levels, each with the entry where its search began.
    searched: BTreeMap<PathBuf, Arc<Path>>,
}

/// What the walks of one round have found.
#[derive(Default)]
struct Listing {
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Tree {
    pub fn new(watches: Watches) -> Self {
        Self {
            watches,
            roots: BTreeSet::new(),
            watched_roots: BTreeMap::new(),
            folders: BTreeMap::new(),
            searched: BTreeMap::new(),
        }
    }

    /// What must be scanned again after a change at a path. Absent if the change cannot matter.
    pub fn affected_by(&self, path: &Path) -> Option<PathBuf> {
        if self.roots.contains(path) {
            return Some(path.to_owned());
        }
        let folder = path.parent()?;
        let may_matter = || {
            may_be_ours(path) || self.folders.contains_key(path) || self.searched.contains_key(path) || path.is_dir()
        };
        let Some(book) = self.folders.get(folder) else {
            return self.searched.get(folder).filter(|_| may_matter()).map(|entry| entry.to_path_buf());
        };
        let own_book = book.as_deref().filter(|book| book.parent() == Some(folder));
        // Hidden levels are looked for only below a book, so one that comes or goes changes the whole folder.
        let changes_book = book_names().any(|name| path.ends_with(name)) && book_in(folder).as_deref() != own_book;
        if changes_book || IGNORE_NAMES.iter().any(|name| path.ends_with(name)) {
            return Some(folder.to_owned());
        }
        may_matter().then(|| path.to_owned())
    }

    /// As [`Self::affected_by`], when we may not have heard of new folders on the way to the path.
    pub fn affected_by_report(&self, path: &Path) -> Option<PathBuf> {
        let is_known = |folder: &Path| self.folders.contains_key(folder) || self.searched.contains_key(folder);
        let entry = path.ancestors().find(|path| self.roots.contains(*path) || path.parent().is_some_and(is_known))?;
        // Git changes its own folder all the time. The one file in it that matters is followed.
        self.affected_by(entry).filter(|_| entry == path || !entry.ends_with(".git"))
    }

    /// Watches and lists anew all that is at or below these paths.
    pub fn scan(&mut self, changed: &BTreeSet<PathBuf>, followed: &mut Followed) -> Vec<Scan> {
        let is_outermost = |path: &&PathBuf| !path.ancestors().skip(1).any(|above| changed.contains(above));
        let tops: Vec<_> = changed.iter().filter(is_outermost).collect();
        // A burst of changes in one folder costs one listing.
        let mut by_folder: BTreeMap<&Path, BTreeSet<PathBuf>> = BTreeMap::new();
        for &top in &tops {
            self.forget(top, followed);
            if let Some(folder) = top.parent().filter(|&folder| self.folders.contains_key(folder)) {
                by_folder.entry(folder).or_default().insert(top.clone());
            }
        }
        let mut listing = Listing::default();
        for (folder, entries) in &by_folder {
            self.walk(folder, Some(entries.clone()), &mut listing, followed);
        }
        // A root may lie in a folder that the root around it skips.
        let roots = self.roots.iter().filter(|root| root.ancestors().any(|above| changed.contains(above)));
        for root in roots.cloned().collect::<Vec<_>>() {
            self.walk_root(&root, &mut listing, followed);
        }
        let new_folders = listing.folders.iter().filter(|&folder| self.folders[folder].is_some());
        let new_entries: Vec<_> = new_folders.flat_map(|folder| hidden::entries(folder)).collect();
        let mut hidden = BTreeMap::new();
        for entry in by_folder.values().flatten().chain(&new_entries).filter(|&entry| !listing.files.contains(entry)) {
            hidden.extend(self.search(entry, followed).into_iter().map(|file| (file.path.clone(), file)));
        }
        let scan = |top: &PathBuf| Scan {
            top: top.clone(),
            files: listing.files.range(top.clone()..).take_while(|file| file.starts_with(top)).cloned().collect(),
            hidden: take_below(&mut hidden, top).into_iter().map(|(_, file)| file).collect(),
        };
        tops.into_iter().map(scan).collect()
    }

    fn walk_root(&mut self, root: &Path, listing: &mut Listing, followed: &mut Followed) {
        let key = |path| Key { owner: Some(root.to_owned()), path };
        followed.follow(key(root.to_owned()));
        walk::ignore_files_above(root).into_iter().for_each(|file| followed.follow(key(file)));
        if !WATCHES_EACH_FOLDER {
            self.watches.acquire(Interest::Tree, root);
            self.watched_roots.insert(root.to_owned(), ());
        }
        if !self.folders.contains_key(root) {
            self.walk(root, None, listing, followed);
        }
    }

    /// Lists a folder, or only some of its entries. Starting from the folder keeps what is hidden or ignored so.
    fn walk(&mut self, top: &Path, only: Option<BTreeSet<PathBuf>>, listing: &mut Listing, followed: &mut Followed) {
        let is_shared = |entry: &&PathBuf| shared_file_names().any(|name| entry.ends_with(name));
        only.iter().flatten().filter(is_shared).for_each(|entry| listing.add_if_there(entry.clone(), followed));
        let (watches, (sender, routes)) = (self.watches.clone(), channel());
        // A folder and its list of ignored files are watched before they are read, so that no change goes unseen.
        let prepare = move |folder: &Path| {
            watch_folder(&watches, folder);
            if folder.join(".git").exists() {
                let key = Key { owner: Some(folder.to_owned()), path: walk::exclude_file(folder) };
                _ = sender.send((Route::watch(&watches, &key), key));
            }
        };
        let is_whole = only.is_none();
        if is_whole {
            prepare(top);
        }
        let is_wanted = move |path: &Path, is_folder: bool| {
            let is_wanted = only.as_ref().is_none_or(|only| path.ancestors().any(|above| only.contains(above)));
            if is_wanted && is_folder {
                prepare(path);
            }
            is_wanted
        };
        for found in walk::walk(top, is_wanted) {
            match found {
                Found::Folder(folder) if is_whole || folder != top => self.add_folder(folder, listing, followed),
                Found::Folder(_) => {}
                Found::File(file) => _ = listing.files.insert(file),
                Found::Link(link) => listing.add_link(link, followed),
                Found::Trouble(place, cause) => tracing::warn!(?place, cause, "part of the workspace cannot be listed"),
            }
        }
        routes.try_iter().for_each(|(route, key)| followed.add(key, route));
        if is_whole && !self.folders.contains_key(top) {
            unwatch_folder(&self.watches, top);
        }
    }

    fn add_folder(&mut self, folder: PathBuf, listing: &mut Listing, followed: &mut Followed) {
        shared_file_names().for_each(|name| listing.add_if_there(folder.join(name), followed));
        let mut books = book_names().map(|name| folder.join(name));
        let own_book = books.find(|book| listing.files.contains(book) && book.is_file()).map(Arc::from);
        let book = own_book.or_else(|| self.folders.get(folder.parent()?)?.clone());
        if self.folders.insert(folder.clone(), book).is_some() {
            unwatch_folder(&self.watches, &folder);
        }
        listing.folders.insert(folder);
    }

    /// The hidden levels at or below an entry that is not a listed file.
    fn search(&mut self, entry: &Path, followed: &mut Followed) -> Vec<HiddenFile> {
        let Some(book) = entry.parent().and_then(|folder| self.folders.get(folder)?.clone()) else { return Vec::new() };
        let start = Arc::<Path>::from(entry);
        let files = hidden::search(entry, |folder| {
            let is_skipped = !self.folders.contains_key(folder);
            if is_skipped && self.searched.insert(folder.to_owned(), start.clone()).is_none() {
                watch_folder(&self.watches, folder);
            }
            is_skipped
        });
        for link in files.iter().filter(|file| file.is_symlink()) {
            followed.follow(Key { owner: Some(entry.to_owned()), path: link.clone() });
        }
        files.into_iter().filter_map(|file| HiddenFile::read(file, &book)).collect()
    }

    fn forget(&mut self, top: &Path, followed: &mut Followed) {
        followed.unfollow_below(top);
        take_below(&mut self.folders, top).iter().for_each(|(folder, _)| unwatch_folder(&self.watches, folder));
        take_below(&mut self.searched, top).iter().for_each(|(folder, _)| unwatch_folder(&self.watches, folder));
        take_below(&mut self.watched_roots, top)
            .iter()
            .for_each(|(root, ())| self.watches.release(Interest::Tree, root));
    }
}

impl Listing {
    fn add_link(&mut self, link: PathBuf, followed: &mut Followed) {
        if self.files.insert(link.clone()) {
            followed.follow(Key { owner: Some(link.clone()), path: link });
        }
    }

    /// Adds a book or a settings file, which a walk skips if git ignores it.
    fn add_if_there(&mut self, path: PathBuf, followed: &mut Followed) {
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_symlink() => self.add_link(path, followed),
            Ok(metadata) if metadata.is_file() => _ = self.files.insert(path),
            _ => {}
        }
    }
}

fn watch_folder(watches: &Watches, folder: &Path) {
    if WATCHES_EACH_FOLDER {
        watches.acquire(Interest::Contents, folder);
    }
}

fn unwatch_folder(watches: &Watches, folder: &Path) {
    if WATCHES_EACH_FOLDER {
        watches.release(Interest::Contents, folder);
    }
}

/// Removes and returns the entries at or below a path.
fn take_below<T>(map: &mut BTreeMap<PathBuf, T>, top: &Path) -> Vec<(PathBuf, T)> {
    let below = map.range(top.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(top));
    below.cloned().collect::<Vec<_>>().iter().filter_map(|path| map.remove_entry(path)).collect()
}
