//! Which design analysis a file's levels still need, and what it has found so far.

use std::path::Path;
use std::sync::Arc;

use super::study::{Report, Study, Topic, TopicKeys, intent_key, unfired_key};
use super::{Budget, Job, Tier, Workspace};
use crate::model::{Design, Document, Level, Outcome};
use crate::search::Limits;

/// What is known of the rules that fire in no level.
#[derive(Clone)]
pub enum Unfired {
    Known(Arc<[usize]>),
    Pending,
    /// The game has no rules, or errors keep a level from being played.
    NotAsked,
}

impl Workspace {
    /// A level's outcome, once the normal budget has been spent on it.
    fn final_outcome(&self, level: &dyn Level, normal: &Limits) -> Option<Arc<Outcome>> {
        self.results.outcome(level.key().filter(|&key| self.results.covers(key, normal))?)
    }

    /// The jobs for a topic of some levels of a file, but for those that are done or have no verdict yet.
    pub fn studies(&mut self, path: &Path, topic: Topic, levels: impl IntoIterator<Item = usize>) -> Vec<Job> {
        let (Some(budget), Some(document)) = (self.budget(path), self.document(path)) else { return Vec::new() };
        let (keys, normal, limits) =
            (TopicKeys::new(&*document), budget.limits(Tier::Normal), budget.study_limits(Tier::Normal));
        let mechanics = std::cell::LazyCell::new(|| Arc::<[_]>::from(document.mechanics()));
        let job = |index: usize| {
            let level = document.level(index);
            let outcome = self.final_outcome(level, &normal)?;
            let key = Some(keys.of(topic, level.key()?, &outcome)).filter(|&key| !self.results.covers(key, &limits))?;
            let study = Study::Level(topic, level.puzzle()?, outcome, Arc::clone(&mechanics));
            Job::study(level, index, key, study, Tier::Normal, budget.study_limits(Tier::Normal))
        };
        levels.into_iter().filter(|&index| index < document.level_count()).filter_map(job).collect()
    }

    /// The job that looks for a file's unfired rules, unless it is done or some level has no verdict yet.
    pub fn search_for_unfired(&mut self, path: &Path) -> Option<Job> {
        let (budget, document) = (self.budget(path)?, self.document(path)?);
        let (normal, limits) = (budget.limits(Tier::Normal), budget.study_limits(Tier::Normal));
        let key = unfired_key(&*document).filter(|&key| !self.results.covers(key, &limits))?;
        let levels = document.levels().map(|level| level.puzzle().zip(self.final_outcome(level, &normal)));
        Job::study(document.level(0), 0, key, Study::Unfired(levels.collect::<Option<_>>()?), Tier::Normal, limits)
    }

    pub(super) fn unfired(&self, document: &dyn Document) -> Unfired {
        match unfired_key(document).map(|key| self.results.report(key)) {
            Some(Some(Report::Unfired(rules))) => Unfired::Known(rules),
            Some(None) if !self.is_paused(&document.source().path) => Unfired::Pending,
            None if document.needs_compiling() => Unfired::Pending,
            _ => Unfired::NotAsked,
        }
    }

    /// What is known of each level's design.
    pub(super) fn designs(&self, document: &dyn Document, budget: Option<Budget>) -> Vec<Design> {
        let Some(normal) = budget.map(|budget| budget.limits(Tier::Normal)) else {
            return vec![Design::default(); document.level_count()];
        };
        let keys = TopicKeys::new(document);
        let is_paused = self.is_paused(&document.source().path);
        let design = |level: &dyn Level| {
            let mut design = Design::default();
            // That a small budget ran out is no news while a larger one is to come.
            let intent = intent_key(level).filter(|&key| self.results.covers(key, &normal));
            intent.and_then(|key| self.results.report(key)).into_iter().for_each(|report| report.add_to(&mut design));
            let Some(key) = level.key() else { return design };
            let outcome = self.results.outcome(key);
            for topic in Topic::ALL {
                match outcome.as_ref().and_then(|outcome| self.results.report(keys.of(topic, key, outcome))) {
                    Some(report) => report.add_to(&mut design),
                    None => design.is_pending = !is_paused,
                }
            }
            design
        };
        document.levels().map(design).collect()
    }

    /// The keys of all the design analysis that a document can have.
    pub(super) fn study_keys(&self, document: &dyn Document) -> Vec<u128> {
        let topic_keys = TopicKeys::new(document);
        let mut keys = Vec::from_iter(unfired_key(document));
        for level in document.levels() {
            keys.extend(intent_key(level));
            if let Some((key, outcome)) = level.key().and_then(|key| Some((key, self.results.outcome(key)?))) {
                keys.extend(Topic::ALL.map(|topic| topic_keys.of(topic, key, &outcome)));
            }
        }
        keys
    }
}
