//! A level's text that has no file, checked without a look at the disk.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::files::File;
use super::{Analysis, Job, Tier, Workspace, disk};
use crate::base::{Refusal, Source};
use crate::model::{Game, Input};
use crate::search::{Limits, Monitor};

pub struct Standalone {
    workspace: Workspace,
    /// They are relative, so no settings file applies to them.
    path: PathBuf,
    book: Option<PathBuf>,
}

impl Standalone {
    /// Reads and compiles a text, with that of its book in a game that has books.
    pub fn load(game: &'static dyn Game, text: &str, book: Option<&str>, monitor: &Monitor) -> Result<Self, Refusal> {
        let input = |name: &str, text| {
            disk::within_limit(Input::new(Source::new(name, text))).map_err(|unreadable| unreadable.cause)
        };
        let named = |stem: &str| format!("{stem}.{}", game.extensions()[0]);
        let mut document = game.load(&input(&named("level"), text)?);
        // A lint compares a level's id with its file's name, which is no choice of the caller's.
        if let Some(position) = document.campaign_position().filter(|position| !position.id.contains(['/', '\\', ':']))
        {
            document = game.load(&input(&named(&position.id), text)?);
        }
        let document = document.compile(monitor).unwrap_or(document);
        let path = document.source().path.clone();
        let mut workspace = Workspace::default();
        let mut file = File::new(Some(game), document);
        if let Some(text) = book {
            let books = game.books().ok_or_else(|| format!("a level of {} has no recipe book", game.name()))?;
            let book = input(&format!("book/{}", books.names()[0]), text)?;
            file.book = Some(book.source.path.clone());
            workspace.replace(&book.source.path, Some(File::new(Some(game), books.load(&book))));
        }
        let book = file.book.clone();
        workspace.replace(&path, Some(file));
        Ok(Self { workspace, path, book })
    }

    /// The findings and outcomes so far.
    pub fn analysis(&mut self) -> Arc<Analysis> {
        self.workspace.analyse(&self.path).expect("the text was loaded")
    }

    pub fn book_analysis(&mut self) -> Option<Arc<Analysis>> {
        self.workspace.analyse(self.book.as_ref()?)
    }

    /// Does the work of `validate` on one level or on all. Of the limits, it takes only the deadline and the monitor.
    pub fn solve(&mut self, level: Option<usize>, limits: &Limits) {
        // With the short budget first, a slow level cannot use up the time of the quick ones.
        for tier in [Tier::Short, Tier::Normal] {
            let mut jobs = self.workspace.jobs(&self.path, tier);
            let key = level.and_then(|level| self.workspace.document(&self.path)?.level(level).key());
            jobs.retain(|job| level.is_none() || Some(job.level_key()) == key);
            self.run(jobs, limits);
        }
        if level.is_none() {
            let unfired = self.workspace.search_for_unfired(&self.path);
            self.run(Vec::from_iter(unfired), limits);
        }
    }

    fn run(&mut self, mut jobs: Vec<Job>, limits: &Limits) {
        for job in &mut jobs {
            job.limits = Limits { deadline: limits.deadline, monitor: limits.monitor.clone(), ..job.limits.clone() };
        }
        let run = |job: &Job| limits.check_time().is_ok().then(|| job.run(None));
        let results: Vec<_> = jobs.par_iter().with_max_len(1).map(run).collect();
        jobs.iter().zip(results).for_each(|(job, result)| _ = result.map(|result| self.workspace.record(job, result)));
    }
}
