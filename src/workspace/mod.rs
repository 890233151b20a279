//! The files that are being checked, what depends on what, and what has been solved.
//!
//! The command line and the server both get their findings here, so at equal budgets they agree.

mod all_lints;
pub mod allow;
mod analysis;
mod books;
mod budget;
mod campaigns;
pub mod disk;
mod files;
mod invalid_file;
mod outcomes;
mod preview;
mod rules_files;
mod settings;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use all_lints::{Entry as LintEntry, all_lints};
pub use analysis::{Analysis, STALE};
pub use budget::{Budget, Overrides, Tier};
pub use outcomes::Job;
pub use rules_files::rules_path;

use self::analysis::{Inputs, SolveStatus};
use self::campaigns::{CampaignEntry, Campaigns};
use self::files::File;
use self::outcomes::Outcomes;
use self::settings::{SETTINGS_FILE, Settings};
use crate::model::{Document, Input, Level, Outcome};

#[derive(Default)]
pub struct Workspace {
    /// Only those that we have something to say about.
    files: BTreeMap<PathBuf, File>,
    /// Text in an editor, which wins over the disk.
    buffers: HashMap<PathBuf, Input>,
    /// Every file that has been read, ours or not, since a new book can make it ours.
    known: BTreeSet<PathBuf>,
    roots: Vec<PathBuf>,
    keeps_to_roots: bool,
    pinned_book: Option<PathBuf>,
    campaigns: Campaigns,
    /// For each folder that has been asked about.
    settings: HashMap<PathBuf, Arc<Settings>>,
    overrides: Overrides,
    outcomes: Outcomes,
    /// The files whose analysis may have changed, or that are gone.
    outdated: BTreeSet<PathBuf>,
}

impl Workspace {
    /// In an editor, a level's book must be inside the workspace.
    pub fn for_editor() -> Self {
        Self { keeps_to_roots: true, ..Self::default() }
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

    /// What a file's campaign is known by, and its place there.
    pub fn campaign_entry(&self, path: &Path) -> Option<&CampaignEntry> {
        self.files.get(path)?.campaign_entry.as_ref()
    }

    /// Our files at or below a path.
    fn files_under<'a>(&'a self, top: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.files.range(top.to_owned()..).map(|(path, _)| path).take_while(move |path| path.starts_with(top))
    }

    pub fn set_overrides(&mut self, overrides: Overrides) {
        self.overrides = overrides;
        self.outdated.extend(self.files.keys().cloned());
    }

    fn forget_settings(&mut self, path: &Path) {
        let folder = path.parent().unwrap_or(path);
        self.settings.retain(|below, _| !below.starts_with(folder));
        self.replace(path, None);
        let affected: Vec<_> = self.files_under(folder).cloned().collect();
        self.outdated.extend(affected);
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

    /// Among the settings files that have been read so far.
    pub fn broken_settings(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().filter(|path| path.ends_with(SETTINGS_FILE)).cloned()
    }

    pub fn budget(&mut self, path: &Path) -> Option<Budget> {
        let game = self.files.get(path)?.game?;
        Budget::new(game, [&self.settings_in(path.parent()).budgets, &self.overrides])
    }

    /// The search of one level with a budget, unless what is known already is as good.
    pub fn job(&mut self, path: &Path, level: usize, tier: Tier) -> Option<Job> {
        let budget = self.budget(path)?;
        self.job_for(self.files.get(path)?.document.levels().nth(level)?, budget, tier)
    }

    pub fn jobs(&mut self, path: &Path, tier: Tier) -> Vec<Job> {
        let (Some(budget), Some(file)) = (self.budget(path), self.files.get(path)) else { return Vec::new() };
        file.document.levels().filter_map(|level| self.job_for(level, budget, tier)).collect()
    }

    fn job_for(&self, level: &dyn Level, budget: Budget, tier: Tier) -> Option<Job> {
        let (puzzle, limits) = (level.puzzle()?, budget.limits(tier));
        (limits.states > 0 && !self.outcomes.covers(puzzle.key(), &limits)).then_some(Job { puzzle, limits, tier })
    }

    /// Keeps a job's outcome for every level that plays the same.
    pub fn record(&mut self, job: &Job, outcome: Outcome) {
        let puzzles = self.files.values().flat_map(|file| file.document.levels()).filter_map(|level| level.puzzle());
        self.outcomes.insert(job, outcome, puzzles.map(|puzzle| puzzle.key()));
    }

    /// Marks the open files that hold a level, after its search has begun or ended.
    pub fn outdate_level(&mut self, key: u128) {
        let holds = |file: &File| file.document.levels().any(|level| level.key() == Some(key));
        let paths = self.buffers.keys().filter(|&path| self.files.get(path).is_some_and(holds));
        self.outdated.extend(paths.cloned());
    }

    /// Some file whose analysis may have changed since it was last made.
    pub fn next_outdated(&self) -> Option<PathBuf> {
        self.outdated.first().cloned()
    }

    /// Whether a file needs a new analysis, which the caller then owes it.
    pub fn take_outdated(&mut self, path: &Path) -> bool {
        self.outdated.remove(path)
    }

    pub fn last_analysis(&self, path: &Path) -> Option<Arc<Analysis>> {
        self.files.get(path)?.analysis.clone()
    }

    /// Spends the quick budget on a file's new levels.
    pub fn solve_quickly(&mut self, path: &Path) {
        for job in self.jobs(path, Tier::Quick) {
            self.record(&job, job.run());
        }
    }

    /// Judges a file by what has been solved so far. Absent if it is not one of ours.
    pub fn analyse(&mut self, path: &Path) -> Option<Arc<Analysis>> {
        let (settings, budget) = (self.settings_in(path.parent()), self.budget(path));
        let subject = self.level_file_of(path);
        let file = self.files.get(path)?;
        let statuses = file.document.levels().map(|level| {
            let key = level.key();
            let is_pending =
                key.zip(budget).is_some_and(|(key, budget)| !self.outcomes.covers(key, &budget.limits(Tier::Normal)));
            SolveStatus::new(key.and_then(|key| self.outcomes.get(key)), is_pending)
        });
        let documents =
            |paths: &mut dyn Iterator<Item = &PathBuf>| paths.filter_map(|path| self.document(path)).collect();
        let inputs = Inputs {
            game: file.game,
            settings,
            budget,
            book: file.book.as_ref().or(subject.as_ref()).and_then(|book| self.document(book)),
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
        let analysis =
            Arc::new(Analysis::new(file.document.clone(), inputs, statuses.collect(), file.analysis.as_deref()));
        self.files.get_mut(path)?.analysis = Some(analysis.clone());
        Some(analysis)
    }
}
