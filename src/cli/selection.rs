//! The levels that a command is about, loaded and solved.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::paths::{absolute, find_upward, shown};
use super::report;
use super::terminal::{remark, with_progress};
use crate::base::words::count;
use crate::base::{Refusal, Severity};
use crate::model::Puzzle;
use crate::workspace::walk::{Found, walk};
use crate::workspace::{Analysis, Job, Tier, Topic, Workspace, disk};

/// Where levels are when no path is given.
#[derive(clap::Args)]
pub struct Location {
    /// The levels folder, when no path is given
    #[arg(long, value_name = "FOLDER", env = "UNDERCOOKED_LEVELS_DIR", default_value = "levels")]
    dir: PathBuf,
    /// The recipe book [default: the nearest recipes.yaml]
    #[arg(long, value_name = "FILE", env = "UNDERCOOKED_RECIPES_PATH")]
    recipes: Option<PathBuf>,
}

impl Location {
    /// For a command that is always given paths.
    pub fn with_recipes(recipes: Option<PathBuf>) -> Self {
        Self { dir: PathBuf::new(), recipes }
    }

    pub fn levels_folder(&self) -> PathBuf {
        find_upward(&self.dir)
    }
}

/// A batch has about this many levels for each core, so that the cores seldom wait for its last search.
const LEVELS_A_CORE: usize = 64;

#[derive(Default)]
pub struct Selection {
    pub workspace: Workspace,
    /// The files that were asked for and are ours.
    pub files: BTreeSet<PathBuf>,
    /// What was asked for and cannot be had.
    pub refusals: Vec<(PathBuf, Refusal)>,
}

impl Selection {
    pub fn load(paths: &[PathBuf], location: &Location) -> Self {
        let mut paths: BTreeSet<_> = paths.iter().map(|path| absolute(path)).collect();
        if paths.is_empty() {
            paths.insert(location.levels_folder());
        }
        let mut selection = Self::empty(location);
        selection.workspace.set_roots(paths.iter().filter(|path| path.is_dir()).cloned().collect());
        // Whoever asks for the current folder may be at the top of a project, unless it is the levels folder.
        let here = absolute(Path::new("."));
        if paths.contains(&here) && here != location.levels_folder() {
            selection.workspace.set_project_folder(here);
        }
        paths.iter().for_each(|path| selection.add(path));
        selection
    }

    pub fn empty(location: &Location) -> Self {
        let mut selection = Self::default();
        if let Some(book) = location.recipes.as_deref().map(find_upward) {
            if let Err(error) = book.metadata() {
                let refusal = format!("the recipe book {} cannot be read: {}", shown(&book), disk::describe(&error));
                selection.refusals.push((book.clone(), refusal.into()));
            }
            selection.workspace.pin_book(book);
        }
        selection
    }

    /// Selects the files under a folder, drafts aside. Returns whether there is a level among them.
    pub fn add_folder(&mut self, folder: &Path) -> bool {
        let (mut files, mut folders) = (Vec::new(), BTreeSet::new());
        for found in walk(folder, |_, _| true) {
            match found {
                Found::File(file) | Found::Link(file) => files.push(file),
                Found::Trouble(place, cause) => {
                    let place = place.unwrap_or_else(|| folder.to_owned());
                    self.refusals.push((place.clone(), format!("{} cannot be read: {cause}", shown(&place)).into()));
                }
                Found::Folder(below) => _ = folders.insert(below),
            }
        }
        self.workspace.find_hidden(&folders, &files);
        for file in &files {
            if !self.workspace.is_known(file) {
                self.workspace.discover(file);
            }
        }
        let workspace = &self.workspace;
        files.retain(|file| {
            workspace.is_unloaded(file) || (workspace.document(file).is_some() && !workspace.is_draft(file))
        });
        let has_level = files.iter().any(|file| !workspace.is_book(file));
        self.files.extend(files);
        has_level
    }

    fn add(&mut self, path: &Path) {
        let added = match path.is_dir() {
            true if self.add_folder(path) => Ok(()),
            true => Err(format!("there is no level under {}", shown(path)).into()),
            false => self.add_file(path),
        };
        self.refusals.extend(added.err().map(|refusal| (path.to_owned(), refusal)));
    }

    /// The analyses, for a command that can do nothing unless everything loads. Load errors are printed.
    pub fn loaded(&mut self) -> Result<Vec<Arc<Analysis>>, Refusal> {
        let analyses = self.analyses();
        let errors: Vec<_> = report::findings(&analyses).filter(|(_, finding)| finding.is_load_error()).collect();
        errors.iter().for_each(|(analysis, finding)| remark(report::for_people(analysis.source(), finding)));
        match (self.refusals.first(), errors.first()) {
            (Some((_, refusal)), _) => Err(refusal.clone()),
            (None, Some((analysis, _))) => Err(format!("{} does not load", shown(&analysis.source().path)).into()),
            (None, None) => Ok(analyses),
        }
    }

    /// As [`Self::loaded`], for one file.
    pub fn open(&mut self, path: &Path) -> Result<Arc<Analysis>, Refusal> {
        self.files.clear();
        self.add_file(path)?;
        let analysis = self.loaded()?.into_iter().find(|analysis| analysis.source().path == path);
        analysis.ok_or_else(|| format!("{} holds no level", shown(path)).into())
    }

    /// The index of the level that `--level` names.
    pub fn level_index(analysis: &Analysis, number: usize) -> Result<usize, Refusal> {
        let levels = analysis.document.level_count();
        let missing = || {
            format!("{} has {}, so there is no level {number}", shown(&analysis.source().path), count(levels, "level"))
        };
        number.checked_sub(1).filter(|&index| index < levels).ok_or_else(|| missing().into())
    }

    /// A level that can be played. If it cannot, the reasons are printed.
    pub fn puzzle(analysis: &Analysis, index: usize) -> Result<Arc<dyn Puzzle>, Refusal> {
        let level = analysis.document.level(index);
        level.puzzle().ok_or_else(|| {
            let errors = analysis
                .findings
                .iter()
                .filter(|finding| finding.severity == Severity::Error && level.range().meets(finding.range));
            errors.for_each(|finding| remark(report::for_people(analysis.source(), finding)));
            format!("level {} of {} cannot be played", level.id(), shown(&analysis.source().path)).into()
        })
    }

    fn add_file(&mut self, path: &Path) -> Result<(), Refusal> {
        if let Err(error) = path.metadata() {
            return Err(format!("{} cannot be read: {}", shown(path), disk::describe(&error)).into());
        }
        if !self.workspace.discover(path) {
            let cause = disk::read(path).err().map_or_else(
                || "it is not a level of any game that levelsmith knows".to_owned(),
                |unreadable| unreadable.cause,
            );
            return Err(format!("{}: {cause}", shown(path)).into());
        }
        self.files.insert(path.to_owned());
        Ok(())
    }

    /// Narrows the selection to one batch of its files after another, so that memory does not grow with their number.
    ///
    /// The files that depend on each other are one batch. The others are loaded a few at a time and then dropped.
    pub fn for_each_batch(&mut self, mut work: impl FnMut(&mut Self)) {
        let (alone, related): (BTreeSet<_>, _) =
            std::mem::take(&mut self.files).into_iter().partition(|file| self.workspace.is_unloaded(file));
        self.files = related;
        work(self);
        let mut alone = alone.into_iter().peekable();
        while alone.peek().is_some() {
            self.files.clear();
            let mut levels = 0;
            for file in alone.by_ref() {
                let is_large = self.workspace.load_fully(&file);
                levels += self.workspace.document(&file).map_or(1, |document| document.level_count().max(1));
                self.files.insert(file);
                if is_large || levels >= LEVELS_A_CORE * rayon::current_num_threads() {
                    break;
                }
            }
            work(self);
            self.files.iter().for_each(|file| self.workspace.unload(file));
        }
    }

    fn load_fully(&mut self) {
        self.files.iter().for_each(|file| _ = self.workspace.load_fully(file));
    }

    /// Solves every level with the normal budget, and replays every written solution, on all cores.
    pub fn solve(&mut self) {
        self.load_fully();
        let mut seen = HashSet::new();
        let jobs = self.files.iter().flat_map(|path| self.workspace.jobs(path, Tier::Normal));
        let jobs =
            jobs.filter(|job| seen.insert((job.key, job.limits.states, job.limits.bytes, job.limits.work))).collect();
        self.run(jobs, "solved", "level");
    }

    /// Looks for the rules that fire in no level of their game. The levels must have been solved.
    pub fn find_unfired_rules(&mut self) {
        let jobs = self.files.iter().filter_map(|path| self.workspace.search_for_unfired(path)).collect();
        self.run(jobs, "analysed", "game");
    }

    /// Measures the challenge of the levels with some indices in each file. They must have been solved.
    pub fn measure_challenge(&mut self, levels: impl Fn(usize) -> std::ops::Range<usize>) {
        let mut jobs = Vec::new();
        for path in &self.files {
            let count = self.workspace.document(path).map_or(0, |document| document.level_count());
            jobs.extend(self.workspace.studies(path, Topic::Structure, levels(count)));
        }
        self.run(jobs, "analysed", "level");
    }

    /// Solves one level of a file that has been opened.
    pub fn solve_level(&mut self, path: &Path, level: usize) {
        let key = self.workspace.document(path).and_then(|document| document.level(level).key());
        let mut jobs = self.workspace.searches(path, Tier::Normal);
        jobs.retain(|job| Some(job.key) == key);
        self.run(jobs, "solved", "level");
    }

    /// Runs jobs on all cores. The two words are for a report such as "solved 3 of 8 levels".
    fn run(&mut self, mut jobs: Vec<Job>, verb: &str, noun: &str) {
        if jobs.is_empty() {
            return;
        }
        // With more levels than cores, a core for each level wastes least.
        let is_few = jobs.len() < rayon::current_num_threads();
        jobs.iter_mut().for_each(|job| job.limits.uses_all_cores = is_few);
        let done = AtomicUsize::new(0);
        let status = || format!("{verb} {} of {}", done.load(Ordering::Relaxed), count(jobs.len(), noun));
        let outcomes: Vec<_> = with_progress(status, || {
            jobs.par_iter().with_max_len(1).map(|job| (job.run(None), done.fetch_add(1, Ordering::Relaxed)).0).collect()
        });
        jobs.iter().zip(outcomes).for_each(|(job, outcome)| self.workspace.record(job, outcome));
    }

    /// The analyses of the files that were asked for, of their books, and of any settings file that is broken.
    pub fn analyses(&mut self) -> Vec<Arc<Analysis>> {
        self.load_fully();
        let mut analyses: Vec<_> = self.files.iter().filter_map(|path| self.workspace.analyse(path)).collect();
        let books = analyses.iter().filter_map(|analysis| Some(analysis.context.book.as_ref()?.source().path.clone()));
        let others: BTreeSet<_> =
            books.filter(|book| self.workspace.is_book(book)).chain(self.workspace.broken_settings()).collect();
        analyses.extend(others.difference(&self.files).filter_map(|path| self.workspace.analyse(path)));
        analyses.sort_by(|a, b| a.source().path.cmp(&b.source().path));
        analyses
    }
}
