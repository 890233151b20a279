//! Which jobs a file's levels still need, and how far the solver has got with each.

use std::collections::HashSet;
use std::path::Path;

use super::status::{Progress, SolveStatus};
use super::study::intent_key;
use super::{Budget, Job, JobResult, Tier, Workspace};
use crate::model::{Design, Document, Level, Outcome, Verdict};
use crate::search::Limits;

/// The most work that one job may take while a keystroke waits for it. It comes to a few milliseconds.
const WORK_A_KEYSTROKE: u64 = 10_000_000;
/// An edit changes one written solution, or a few with several cursors.
const REPLAYS_A_KEYSTROKE: usize = 4;

impl Workspace {
    /// The budgets of a file's levels. Absent for a game that has no solver.
    pub fn budget(&mut self, path: &Path) -> Option<Budget> {
        let game = self.files.get(path)?.game?;
        Budget::new(game, [&self.settings_in(path.parent()).budgets, &self.overrides])
    }

    /// The searches of a file's levels with one budget, but for those that could add nothing to what is known.
    pub fn searches(&mut self, path: &Path, tier: Tier) -> Vec<Job> {
        // Levels are matched by their order, so the last analysis is of no use once one has been added or removed.
        let count = self.files.get(path).map(|file| file.document.level_count());
        let last = self.last_analysis(path).filter(|last| Some(last.statuses.len()) == count);
        self.needed(path, |level, index, budget| {
            let earlier = last.as_ref().and_then(|last| last.statuses[index].last_solved.clone());
            Job::search(level, index, budget, tier, earlier)
        })
    }

    /// As [`Self::searches`], with the replay of each level's written solution before its search, and the check of
    /// its intent after it.
    pub fn jobs(&mut self, path: &Path, tier: Tier) -> Vec<Job> {
        let mut jobs = self.needed(path, |level, index, budget| Job::replay(level, index, budget, tier));
        jobs.extend(self.searches(path, tier));
        jobs.extend(self.needed(path, |level, index, budget| Job::intent(level, index, budget, tier)));
        jobs.sort_by_key(|job| job.level);
        jobs
    }

    fn needed(&mut self, path: &Path, job_of: impl Fn(&dyn Level, usize, Budget) -> Option<Job>) -> Vec<Job> {
        let (Some(budget), Some(file)) = (self.budget(path), self.files.get(path)) else { return Vec::new() };
        let jobs = file.document.levels().enumerate().filter_map(|(index, level)| job_of(level, index, budget));
        let mut seen = HashSet::new();
        jobs.filter(|job| !self.results.covers(job.key, &job.limits) && seen.insert(job.key)).collect()
    }

    /// Does what is quick enough to come before a keystroke's findings: the quick search of each new level and of
    /// its intent, and the replay of a solution that was just edited.
    pub fn solve_quickly(&mut self, path: &Path) {
        let mut jobs = self.searches(path, Tier::Quick);
        let mut replays = self.needed(path, |level, index, budget| Job::replay(level, index, budget, Tier::Quick));
        replays.retain(|replay| self.results.outcome(replay.level_key()).is_some());
        jobs.extend(replays.into_iter().take(REPLAYS_A_KEYSTROKE));
        jobs.extend(self.needed(path, |level, index, budget| Job::intent(level, index, budget, Tier::Quick)));
        for mut job in jobs {
            job.limits.work = job.limits.work.min(WORK_A_KEYSTROKE);
            if !self.results.covers(job.key, &job.limits) {
                self.record(&job, job.run(None));
            }
        }
    }

    /// Keeps a job's result for every level that plays the same.
    pub fn record(&mut self, job: &Job, result: JobResult) {
        self.results.insert(job, result);
        if self.results.needs_sweeping() {
            let levels = self.documents().flat_map(|document| document.levels());
            let searches = levels.flat_map(|level| [level.key(), Job::replay_key(level)]).flatten();
            let in_use = searches.chain(self.documents().flat_map(|document| self.study_keys(&**document))).collect();
            self.results.sweep(&in_use);
        }
    }

    /// Keeps a solution that was found by a search which is still going on.
    pub fn record_route(&mut self, key: u128, outcome: Outcome) {
        self.results.insert_route(key, outcome);
    }

    /// Marks as outdated the open files that hold any of these levels.
    pub fn outdate_levels(&mut self, keys: &HashSet<u128>) {
        let holds = |document: &dyn Document| document.levels().filter_map(Level::key).any(|key| keys.contains(&key));
        let paths = self.buffers.keys().filter(|&path| self.files.get(path).is_some_and(|file| holds(&*file.document)));
        self.outdated.extend(paths.cloned());
    }

    /// Notes that the user has stopped the work on every open file, which stays stopped until [`Self::resume`].
    pub fn pause(&mut self) {
        self.paused.extend(self.buffers.keys().cloned());
        self.outdated.extend(self.buffers.keys().cloned());
    }

    pub fn resume(&mut self) {
        self.outdated.extend(self.paused.drain());
    }

    pub fn is_paused(&self, path: &Path) -> bool {
        self.paused.contains(path)
    }

    /// How far the solver has got with each level of a document.
    pub(super) fn statuses(&self, document: &dyn Document, budget: Option<Budget>) -> Vec<SolveStatus> {
        let unfinished = if self.is_paused(&document.source().path) { Progress::Paused } else { Progress::Pending };
        let normal = budget.map(|budget| budget.limits(Tier::Normal));
        let deep = budget.map(|budget| budget.limits(Tier::Deep));
        let whole_replay = Limits::states(0);
        let status = |(level, design): (&dyn Level, Design)| {
            let key = level.key();
            let replay_key = Job::replay_key(level);
            let needs_search = key.zip(normal.as_ref()).is_some_and(|(key, limits)| !self.results.covers(key, limits));
            let needs_replay = replay_key.is_some_and(|key| !self.results.covers(key, &whole_replay));
            let needs_check = design.checks.is_none() && intent_key(level).is_some();
            let outcome = key.and_then(|key| self.results.outcome(key));
            let mut status = SolveStatus::new(
                // That a small budget ran out is no news while a larger one is to come.
                outcome.filter(|outcome| !needs_search || !matches!(outcome.verdict, Verdict::Unknown { .. })),
                replay_key.and_then(|key| self.results.replay(key)),
                if needs_search || needs_replay || needs_check || document.needs_compiling() {
                    unfinished
                } else {
                    Progress::Done
                },
            );
            status.was_deep = key.zip(deep.as_ref()).is_some_and(|(key, limits)| self.results.covers(key, limits));
            status.design = design;
            status
        };
        document.levels().zip(self.designs(document, budget)).map(status).collect()
    }
}
