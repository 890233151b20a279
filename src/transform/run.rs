//! Judges variants in batches, and keeps the counts and the ranking.
//!
//! Budgets and the ranking change only between batches, so the number of threads makes no difference to the result.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::budget::Budget;
use super::change::Variant;
use super::describe::describe;
use super::evaluate::{Accepted, Evaluation, Evaluator, Rejected};
use super::failure::Failure;
use super::goals::{Goals, NewFindings};
use super::original::Original;
use super::parts::Parts;
use super::ranking::{Entry, LEADERS, Ranking};
use super::{Counts, FailureCount, GenerateOptions, GenerateResult, Method, Suggestion};
use crate::model::{LevelGrid, Mutator};

/// A short list keeps room for the smallest changes, even if larger ones are cleaner.
const MOST_BEFORE_THE_FALLBACK: usize = 2;
/// The set of grids seen is emptied when it passes this size, so that a long run does not fill the memory.
const MOST_REMEMBERED: usize = 1 << 22;

/// Is told how a run stands after each batch. `has_news` says whether the list of results may have changed.
pub type Observer<'a> = &'a (dyn Fn(&Run<'_>, bool) + Sync);

pub struct Run<'a> {
    pub mutator: &'a dyn Mutator,
    pub options: &'a GenerateOptions<'a>,
    pub(super) parts: &'a Parts,
    pub(super) goals: &'a Goals,
    pub(super) ranking: Ranking,
    pub counts: Counts,
    original: Option<(usize, usize)>,
    failures: BTreeMap<Failure, usize>,
    seen: HashSet<u128>,
    budget: Budget,
    observer: Observer<'a>,
    /// The results of an earlier search with laxer goals, which are listed after the first few of this one.
    fallback: Vec<Suggestion>,
}

/// A variant that has been judged. The error says why it is no result.
pub struct Judged {
    pub variant: Variant,
    pub verdict: Result<(), Rejected>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        mutator: &'a dyn Mutator,
        options: &'a GenerateOptions<'a>,
        parts: &'a Parts,
        goals: &'a Goals,
        original: Option<&Original>,
        observer: Observer<'a>,
    ) -> Self {
        Self {
            mutator,
            options,
            parts,
            goals,
            ranking: Ranking::new(goals.likeness),
            counts: Counts::default(),
            original: original.and_then(|original| Some((original.shortest()?, original.effort?.states))),
            failures: BTreeMap::new(),
            seen: HashSet::from([mutator.original().fingerprint()]),
            budget: Budget::new(goals, original),
            observer,
            fallback: Vec::new(),
        }
    }

    /// A run that goes on from this one with stricter goals.
    pub(super) fn with_goals(self, goals: &'a Goals) -> Self {
        let seen = HashSet::from([self.mutator.original().fingerprint()]);
        Self { goals, seen, ranking: Ranking::new(goals.likeness), fallback: self.result().results, ..self }
    }

    /// How many more variants may be made, which is none once the run is cancelled or out of time.
    pub(super) fn room(&self) -> usize {
        let left = self.options.candidates.saturating_sub(self.counts.generated);
        if self.options.limits.check_time().is_ok() { left } else { 0 }
    }

    /// Makes a variant symmetric if that is asked for, copying the side that differs from `base`. Absent if that
    /// changes a cell which must stay.
    pub(super) fn symmetric(&self, mut variant: Variant, base: &LevelGrid) -> Option<Variant> {
        let Some(symmetry) = self.options.symmetry else { return Some(variant) };
        variant.grid.make_symmetric(symmetry, base, self.mutator.vocabulary());
        let is_preset = matches!(self.options.method, Method::Preset(_));
        let editable = if is_preset { &self.parts.editable } else { &self.options.editable };
        let is_allowed = variant.grid.changes(self.mutator.original()).all(|pos| editable[pos]);
        is_allowed.then_some(variant)
    }

    /// Judges those of a batch that are new, and ranks the results. An absent one could not be made symmetric.
    pub(super) fn judge(&mut self, batch: Vec<Option<Variant>>) -> Vec<Judged> {
        self.counts.generated += batch.len();
        batch.iter().filter(|variant| variant.is_none()).for_each(|_| self.count(Err(Failure::Asymmetric)));
        if self.seen.len() > MOST_REMEMBERED {
            self.seen = HashSet::from([self.mutator.original().fingerprint()]);
        }
        let fresh = Vec::from_iter(batch.into_iter().flatten().filter(|new| self.seen.insert(new.grid.fingerprint())));
        let evaluations: Vec<_> = fresh.par_iter().with_max_len(1).map(|new| self.evaluate(&new.grid)).collect();
        let before = self.counts;
        let (mut judged, mut entries) = (Vec::new(), Vec::new());
        for (variant, evaluation) in fresh.into_iter().zip(evaluations) {
            let Some(evaluation) = evaluation else { continue };
            let verdict = evaluation.and_then(|accepted| {
                let Accepted { suggestion, is_contender } = *accepted;
                let (score, changes) = (self.goals.score(&suggestion.metrics), variant.changes.clone());
                entries.push(Entry { suggestion, changes, score, is_contender });
                if is_contender { Ok(()) } else { Err(Failure::Outranked.into()) }
            });
            self.count(verdict.map_err(|rejected| rejected.failure));
            judged.push(Judged { variant, verdict });
        }
        self.rank(entries);
        let hardest = self.ranking.leaders().map(|leader| leader.suggestion.metrics.effort).max();
        self.budget.adjust(hardest, self.counts.unknown - before.unknown > self.counts.solved - before.solved);
        judged
    }

    /// Whether a grid has been judged already.
    pub(super) fn has_seen(&self, grid: &LevelGrid) -> bool {
        self.seen.contains(&grid.fingerprint())
    }

    fn evaluator(&self) -> Evaluator<'a> {
        let Self { mutator, options, parts, goals, .. } = *self;
        Evaluator {
            mutator,
            options,
            parts,
            goals,
            limits: self.budget.search(&options.limits),
            proof_limits: self.budget.proof(&options.limits),
            effort_limits: self.budget.effort(&options.limits),
            threshold: self.ranking.threshold(),
            drops_outranked: options.top <= LEADERS,
        }
    }

    /// Absent if the run was cancelled or ran out of time first, since a search that is cut short proves nothing.
    pub(super) fn evaluate(&self, grid: &LevelGrid) -> Option<Evaluation> {
        self.options.limits.check_time().ok()?;
        let evaluation = self.evaluator().evaluate(grid);
        self.options.limits.check_time().ok().map(|()| evaluation)
    }

    pub(super) fn count(&mut self, verdict: Result<(), Failure>) {
        verdict.unwrap_or_else(|failure| *self.failures.entry(failure).or_default() += 1);
        let count = match verdict {
            Err(Failure::Asymmetric | Failure::Malformed) => return,
            Err(Failure::Unsolvable | Failure::Unbalanced(_)) => &mut self.counts.unsolvable,
            Err(Failure::Unknown) => &mut self.counts.unknown,
            _ => &mut self.counts.solved,
        };
        *count += 1;
        self.counts.distinct += 1;
    }

    pub(super) fn rank(&mut self, entries: Vec<Entry>) {
        let has_news = self.ranking.extend(entries);
        (self.observer)(self, has_news);
    }

    /// What the variants failed on, the commonest first. What is no level at all only counts if most are like that.
    fn failures(&self) -> Vec<FailureCount> {
        let mut failures = Vec::from_iter(self.failures.iter().map(|(&failure, &count)| (failure, count)));
        failures.sort_by_key(|&(_, count)| Reverse(count));
        let commonest = failures.first().map(|&(failure, _)| failure);
        failures.retain(|&(failure, _)| failure != Failure::Malformed || commonest == Some(failure));
        let reason = |failure: Failure| failure.reason(self.goals, self.parts, self.mutator.original());
        failures.into_iter().map(|(failure, count)| FailureCount { count, reason: reason(failure) }).collect()
    }

    /// The results and the counts so far.
    pub fn result(&self) -> GenerateResult {
        let original = self.mutator.original();
        let described = |(place, entry): (usize, &Entry)| {
            let mut suggestion = entry.suggestion.clone();
            suggestion.description = describe(self.parts, original, &suggestion.grid);
            if self.goals.new_findings == NewFindings::Ignored && place < self.options.top {
                suggestion.brings = self.evaluator().new_findings(&suggestion.grid);
            }
            suggestion
        };
        let most = if self.fallback.is_empty() { usize::MAX } else { MOST_BEFORE_THE_FALLBACK };
        let own = self.ranking.list(self.options.top).into_iter().take(most).enumerate().map(described);
        let results = Vec::from_iter(own.chain(self.fallback.iter().cloned()));
        let failures = if results.is_empty() { self.failures() } else { Vec::new() };
        GenerateResult { counts: self.counts, is_exhausted: false, original: self.original, results, failures }
    }
}
