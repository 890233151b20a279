//! The files that are being checked, what depends on what, and what has been solved.
//!
//! The command line and the server both get their findings here, so at equal budgets they agree.

mod all_lints;
pub mod allow;
mod analysis;
mod book_users;
mod books;
mod budget;
mod campaigns;
mod causes;
mod changes;
mod designs;
pub mod disk;
mod files;
pub mod hidden;
mod invalid_file;
mod job;
pub mod locks;
mod preview;
mod reading;
mod results;
mod rules_files;
mod scheduler;
mod settings;
mod solving;
mod standalone;
mod status;
mod study;
pub mod walk;
pub mod write;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use all_lints::{Entry as LintEntry, all_lints};
pub use analysis::{Analysis, STALE};
pub use book_users::BookUsers;
pub use books::{book_in, book_names};
pub use budget::{Budget, Overrides, Tier};
pub use changes::{DiskState, paths_consulted_for, settings_paths_above, shared_file_names};
pub use job::{Job, JobResult};
pub use reading::{FileContents, ReadTicket};
pub use rules_files::rules_path;
pub use scheduler::{Activity, Backlog, Finished, Scheduler, Task, Work};
pub use standalone::Standalone;
pub use status::Progress;
pub use study::{Study, Topic};

use self::analysis::Inputs;
use self::campaigns::{CampaignEntry, Campaigns};
use self::files::File;
use self::hidden::HiddenFile;
use self::results::Results;
use self::settings::{SETTINGS_FILE, Settings};
use crate::model::{Document, Input};

#[derive(Default)]
pub struct Workspace {
    /// The files that are ours and loaded.
    files: BTreeMap<PathBuf, File>,
    /// Text in an editor, which wins over the disk.
    buffers: HashMap<PathBuf, Input>,
    /// Every file that has been read, ours or not, since a new book can make it ours.
    known: BTreeSet<PathBuf>,
    roots: Vec<PathBuf>,
    /// In an editor, closed files are read in the background, and a level's book must be inside the roots.
    is_editor: bool,
    /// The closed files that are to be read in the background.
    unread: BTreeSet<PathBuf>,
    /// The reads that are under way. One that is no longer listed has been overtaken, and its result is ignored.
    reading: HashMap<PathBuf, ReadTicket>,
    tickets_issued: u64,
    /// Files of ours whose documents are not kept, to save memory.
    unloaded: BTreeSet<PathBuf>,
    /// The open files whose work the user has cancelled.
    paused: HashSet<PathBuf>,
    pinned_book: Option<PathBuf>,
    /// A folder that may hold a whole project, and not only levels.
    project_folder: Option<PathBuf>,
    /// The files below books that walks skip, and that may be levels.
    hidden: BTreeMap<PathBuf, HiddenFile>,
    campaigns: Campaigns,
    /// The settings of each folder that has been asked about.
    settings: HashMap<PathBuf, Arc<Settings>>,
    overrides: Overrides,
    results: Results,
    /// The files whose analysis may have changed, or that are gone.
    outdated: BTreeSet<PathBuf>,
}

impl Workspace {
    pub fn for_editor() -> Self {
        Self { is_editor: true, ..Self::default() }
    }

    pub fn document(&self, path: &Path) -> Option<Arc<dyn Document>> {
        Some(self.files.get(path)?.document.clone())
    }

    pub fn documents(&self) -> impl Iterator<Item = &Arc<dyn Document>> {
        self.files.values().map(|file| &file.document)
    }

    pub fn is_draft(&self, path: &Path) -> bool {
        self.files.get(path).is_some_and(|file| file.is_draft)
    }

    /// Which campaign a file is in, and its place there.
    pub fn campaign_entry(&self, path: &Path) -> Option<&CampaignEntry> {
        self.files.get(path)?.campaign_entry.as_ref()
    }

    /// Our files at or below a path.
    fn files_under<'a>(&'a self, top: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.files.range(top.to_owned()..).map(|(path, _)| path).take_while(move |path| path.starts_with(top))
    }

    /// Sets the budgets that an editor asks for, which win over those of settings files.
    pub fn set_overrides(&mut self, overrides: Overrides) {
        if self.overrides != overrides {
            self.overrides = overrides;
            self.outdated.extend(self.files.keys().cloned());
            self.unread.extend(self.unloaded.iter().cloned());
        }
    }

    fn forget_settings(&mut self, path: &Path) {
        let folder = path.parent().unwrap_or(path);
        self.settings.retain(|below, _| !below.starts_with(folder));
        self.replace(path, None);
        self.outdate_broken_settings_above(folder);
        let affected: Vec<_> = self.files_under(folder).cloned().collect();
        self.outdated.extend(affected);
        self.unread.extend(self.unloaded.iter().filter(|file| file.starts_with(folder)).cloned());
    }

    /// The settings of the nearest file at or above a folder. A broken one joins the files, so that it is reported.
    fn settings_in(&mut self, folder: Option<&Path>) -> Arc<Settings> {
        let Some(folder) = folder.filter(|folder| folder.is_absolute()) else { return Arc::default() };
        if let Some(known) = self.settings.get(folder) {
            return known.clone();
        }
        let path = folder.join(SETTINGS_FILE);
        let settings = if path.is_file() {
            let (settings, invalid_file) = Settings::read(&path);
            self.replace(&path, invalid_file.map(|invalid_file| File::new(None, invalid_file)));
            Arc::new(settings)
        } else {
            self.settings_in(folder.parent())
        };
        self.settings.insert(folder.to_owned(), settings.clone());
        settings
    }

    /// A broken settings file is reported only while it applies to some file, so it must notice those come and go.
    fn outdate_broken_settings_above(&mut self, path: &Path) {
        if self.is_editor {
            settings_paths_above(path).for_each(|settings| self.outdate(&settings));
        }
    }

    /// Whether a settings file is the nearest to any file of ours.
    fn applies_to_any_file(&mut self, settings: &Path) -> bool {
        let top = settings.parent().unwrap_or(settings);
        let unloaded = self.unloaded.range(top.to_owned()..).take_while(|file| file.starts_with(top));
        let files = self.files_under(top).chain(unloaded).filter(|file| !file.ends_with(SETTINGS_FILE));
        let folders: BTreeSet<_> = files.filter_map(|file| Some(file.parent()?.to_owned())).collect();
        folders.iter().any(|folder| self.settings_in(Some(folder)).text_of(settings).is_some())
    }

    /// The settings files with errors, among those that have been read so far.
    pub fn broken_settings(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().filter(|path| path.ends_with(SETTINGS_FILE)).cloned()
    }

    /// Notes that a file needs a new analysis, if it is loaded.
    pub fn outdate(&mut self, path: &Path) {
        if self.files.contains_key(path) {
            self.outdated.insert(path.to_owned());
        }
    }

    /// Some file whose analysis may have changed since it was last made.
    pub fn next_outdated(&self) -> Option<PathBuf> {
        self.outdated.first().cloned()
    }

    /// Whether a file needs a new analysis. From then on it counts as up to date, so the caller must make one.
    pub fn take_outdated(&mut self, path: &Path) -> bool {
        self.outdated.remove(path)
    }

    pub fn last_analysis(&self, path: &Path) -> Option<Arc<Analysis>> {
        self.files.get(path)?.analysis.clone()
    }

    /// Works out a file's findings from what has been solved so far. Absent if it is not one of ours.
    pub fn analyse(&mut self, path: &Path) -> Option<Arc<Analysis>> {
        if self.is_editor && path.ends_with(SETTINGS_FILE) && !self.is_open(path) && !self.applies_to_any_file(path) {
            return None;
        }
        let (settings, budget) = (self.settings_in(path.parent()), self.budget(path));
        let level_file = self.level_file_of(path);
        let file = self.files.get(path)?;
        let statuses = self.statuses(&*file.document, budget);
        let documents =
            |paths: &mut dyn Iterator<Item = &PathBuf>| paths.filter_map(|path| self.document(path)).collect();
        let inputs = Inputs {
            game: file.game,
            settings,
            budget,
            hidden_levels: self.hidden_levels(path),
            unfired: self.unfired(&*file.document),
            book: file.book.as_ref().or(level_file.as_ref()).and_then(|book| self.document(book)),
            before: file
                .campaign_entry
                .as_ref()
                .and_then(|campaign_entry| Some(documents(&mut self.campaigns.before(campaign_entry)?))),
            last: file
                .campaign_entry
                .as_ref()
                .and_then(|campaign_entry| self.document(self.campaigns.last(campaign_entry)?)),
            duplicates: documents(
                &mut file.campaign_entry.iter().flat_map(|campaign_entry| self.campaigns.duplicates(campaign_entry)),
            ),
        };
        let analysis = Arc::new(Analysis::new(file.document.clone(), inputs, statuses, file.analysis.as_deref()));
        self.files.get_mut(path)?.analysis = Some(analysis.clone());
        Some(analysis)
    }
}
