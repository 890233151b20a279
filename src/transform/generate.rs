//! Makes candidates in batches, and keeps the best.
//!
//! Budgets and the list change only between batches, so the number of threads makes no difference to the result.

use std::collections::HashSet;
use std::sync::Mutex;

use rayon::prelude::*;

use super::chooser::{Chooser, RandomChooser};
use super::evaluate::{Evaluation, Evaluator, measure};
use super::rewriting::{self, MOST_STEPS, TooSlow};
use super::{Counts, GenerateOptions, GenerateResult, Script, Suggestion};
use crate::base::words::thousands;
use crate::base::{ChoiceEnumerator, Refusal};
use crate::model::{LevelGrid, Mutator};
use crate::search::Limits;

const BATCH: usize = 512;
/// The size of the first batch. It is small because, until the list is full and has a score to beat, every solved
/// candidate costs three searches.
const FIRST_BATCH: usize = 32;
const FIRST_BUDGET: usize = 4_000;
/// A candidate's search may visit this many times the highest effort so far.
const HEADROOM: usize = 4;
/// A script that can run in no more ways than this is run in every one of them.
const MOST_ENUMERATED: usize = 200_000;
/// The set of grids seen is emptied when it passes this size, so that a long run does not fill the memory.
const MOST_REMEMBERED: usize = 1 << 22;

/// The budget for measuring the original level. Its figures are only for comparison, and must not hold up the search.
const STATES_FOR_THE_ORIGINAL: usize = 100_000;

struct Generator<'a> {
    mutator: &'a dyn Mutator,
    options: &'a GenerateOptions,
    seen: HashSet<u128>,
    counts: Counts,
    best: Vec<Suggestion>,
    budget: usize,
}

/// Makes variants of a level, and returns the best. `progress` is kept up to date for another thread to show. The error
/// says why the rules cannot be run.
pub fn generate(
    mutator: &dyn Mutator,
    options: &GenerateOptions,
    progress: &Mutex<Counts>,
) -> Result<GenerateResult, Refusal> {
    let seen = HashSet::from([mutator.original().fingerprint()]);
    let budget = FIRST_BUDGET.max(HEADROOM * options.min_effort);
    let mut generator = Generator { mutator, options, seen, counts: Counts::default(), best: Vec::new(), budget };
    let limits = Limits { states: options.limits.states.min(STATES_FOR_THE_ORIGINAL), ..options.limits.clone() };
    let original = measure(mutator, &limits);
    let mut is_exhausted = false;
    for (stage, script) in options.scripts.iter().enumerate() {
        if generator.best.len() < options.top {
            let left = options.candidates - generator.counts.generated;
            is_exhausted = generator.run(script, left, options.scripts.len() - stage, progress).map_err(|TooSlow| {
                format!("one run of these rules is over the limit of {} steps", thousands(MOST_STEPS as u64))
            })?;
        }
    }
    Ok(GenerateResult { counts: generator.counts, is_exhausted, original, results: generator.best })
}

impl Generator<'_> {
    /// Makes and evaluates up to `left` candidates from one script, and returns whether the script has nothing new left
    /// to give. A script that is sampled rather than enumerated shares `left` equally with the scripts after it.
    fn run(&mut self, script: &Script, left: usize, scripts: usize, progress: &Mutex<Counts>) -> Result<bool, TooSlow> {
        let is_small = !self.options.evolves && self.estimate_run_count(script)? <= left.min(MOST_ENUMERATED) as f64;
        let mut enumerator = is_small.then(ChoiceEnumerator::default);
        let end = self.counts.generated + if is_small { left } else { left / scripts };
        let mut last_new = self.counts.generated;
        while self.counts.generated < end && self.options.limits.check_time().is_ok() {
            let first = self.counts.generated;
            let distinct = self.counts.distinct;
            let numbers = first..end.min(first + if first == 0 { FIRST_BATCH } else { BATCH });
            let mut grids = Vec::new();
            let mut is_done = false;
            match &mut enumerator {
                Some(enumerator) => {
                    while grids.len() < numbers.len() && !is_done {
                        grids.push(self.make_candidate(script, self.mutator.original(), enumerator)?);
                        is_done = !enumerator.advance();
                    }
                }
                None => {
                    grids =
                        numbers.into_par_iter().map(|number| self.sample(script, number)).collect::<Result<_, _>>()?
                }
            }
            self.evaluate_batch(grids);
            *progress.lock().unwrap_or_else(|poisoned| poisoned.into_inner()) = self.counts;
            if self.counts.distinct > distinct {
                last_new = self.counts.generated;
            }
            // After this many draws with nothing new, any likely variant would have been drawn by now.
            if is_done || (!is_small && self.counts.generated - last_new > (4 * BATCH).max(last_new)) {
                return Ok(self.options.limits.check_time().is_ok());
            }
        }
        Ok(false)
    }

    /// About how many ways a script can run.
    fn estimate_run_count(&self, script: &Script) -> Result<f64, TooSlow> {
        const PROBES: usize = 8;
        let probe = |number| {
            let mut chooser = RandomChooser::new(self.options.seed, number);
            self.make_candidate(script, self.mutator.original(), &mut chooser)
                .map(|_| chooser.branching / PROBES as f64)
        };
        (0..PROBES).map(probe).sum()
    }

    fn sample(&self, script: &Script, number: usize) -> Result<Option<LevelGrid>, TooSlow> {
        let mut chooser = RandomChooser::new(self.options.seed, number);
        // Sometimes start from the original again, in case the best variants so far lead nowhere.
        let parent = self.options.evolves.then(|| self.best.get(chooser.pick(self.best.len() + 1))).flatten();
        self.make_candidate(script, parent.map_or(self.mutator.original(), |parent| &parent.grid), &mut chooser)
    }

    /// Runs a script on a copy of `base`. Returns `None` if symmetry would change a cell outside the region, or if the
    /// search has been stopped.
    fn make_candidate(
        &self,
        script: &Script,
        base: &LevelGrid,
        chooser: &mut dyn Chooser,
    ) -> Result<Option<LevelGrid>, TooSlow> {
        let GenerateOptions { region, symmetry, limits, .. } = self.options;
        let vocabulary = self.mutator.vocabulary();
        let original = self.mutator.original();
        if limits.check_time().is_err() {
            return Ok(None);
        }
        let mut grid = base.clone();
        rewriting::run(script, &mut grid, vocabulary, *region, chooser)?;
        grid.tidy(original, vocabulary);
        symmetry.iter().for_each(|&symmetry| grid.make_symmetric(symmetry, base, vocabulary));
        let is_inside = symmetry.is_none() || grid.changes(original).all(|pos| region.contains(pos));
        Ok(is_inside.then_some(grid))
    }

    /// Evaluates the grids of a batch that have not been seen before, and updates the results and the budget.
    fn evaluate_batch(&mut self, grids: Vec<Option<LevelGrid>>) {
        let options = self.options;
        let mutator = self.mutator;
        self.counts.generated += grids.len();
        if self.seen.len() > MOST_REMEMBERED {
            self.seen = HashSet::from([mutator.original().fingerprint()]);
        }
        let fresh: Vec<_> = grids.into_iter().flatten().filter(|grid| self.seen.insert(grid.fingerprint())).collect();
        let limits = |states: usize| Limits { states: states.min(options.limits.states), ..options.limits.clone() };
        let threshold = self.best.get(options.top - 1).map(|last| options.rank.score(last.metrics));
        let evaluator = Evaluator {
            mutator,
            options,
            limits: limits(self.budget),
            proof_limits: limits(self.budget.saturating_mul(50)),
            threshold,
        };
        let unknown = self.counts.unknown;
        for evaluation in fresh.par_iter().with_max_len(1).map(|grid| evaluator.evaluate(grid)).collect::<Vec<_>>() {
            let count = match evaluation {
                Evaluation::Malformed | Evaluation::Interrupted => continue,
                Evaluation::Unsolvable => &mut self.counts.unsolvable,
                Evaluation::Unknown => &mut self.counts.unknown,
                Evaluation::Solved(suggestion) => {
                    suggestion.into_iter().for_each(|suggestion| self.add_result(*suggestion));
                    &mut self.counts.solved
                }
            };
            *count += 1;
            self.counts.distinct += 1;
        }
        let hardest = self.best.iter().map(|best| best.metrics.effort).max();
        let doubled = if self.counts.unknown > unknown { 2 * self.budget } else { 0 };
        self.budget = self.budget.max(hardest.map_or(doubled, |effort| HEADROOM * effort)).min(options.limits.states);
    }

    /// Inserts a suggestion by its score. Of two that are mirror images or rotations of each other, the better stays.
    fn add_result(&mut self, new: Suggestion) {
        let score = |suggestion: &Suggestion| self.options.rank.score(suggestion.metrics);
        if self.best.iter().any(|old| score(old) >= score(&new) && old.grid.is_image_of(&new.grid)) {
            return;
        }
        self.best.retain(|old| !old.grid.is_image_of(&new.grid));
        let place = self.best.partition_point(|old| score(old) >= score(&new));
        self.best.insert(place, new);
        self.best.truncate(self.options.top);
    }
}
