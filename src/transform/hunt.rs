//! Makes candidates in batches, and keeps the best.
//!
//! Budgets and the list change only between batches, so the number of threads makes no difference to the result.

use std::collections::HashSet;
use std::sync::Mutex;

use rayon::prelude::*;

use super::chance::{Chance, Dice, Odometer};
use super::judge::{Judge, Judgement, measure};
use super::rewriting::{self, MOST_STEPS, TooSlow};
use super::{Brief, Counts, Harvest, Script, Sketch, Studio, Suggestion};
use crate::base::words::thousands;
use crate::search::Limits;

const BATCH: usize = 512;
/// Until the list has a bar to clear, every solved candidate costs three searches. So the first batch is small.
const FIRST_BATCH: usize = 32;
const FIRST_BUDGET: usize = 4_000;
/// A candidate may take this many times the best effort so far.
const HEADROOM: usize = 4;
/// A script that can run in no more ways than this is run in every one of them.
const MOST_ENUMERATED: usize = 200_000;
/// A long run forgets what it has seen at this size, rather than fill the memory.
const MOST_REMEMBERED: usize = 1 << 22;

/// Its figures are only for comparison, and must not hold up the search.
const STATES_FOR_THE_ORIGINAL: usize = 100_000;

struct Hunt<'a> {
    studio: &'a dyn Studio,
    brief: &'a Brief,
    seen: HashSet<u128>,
    counts: Counts,
    best: Vec<Suggestion>,
    budget: usize,
}

/// `progress` is kept up to date for another thread to show. The error says why the rules cannot be run.
pub fn hunt(studio: &dyn Studio, brief: &Brief, progress: &Mutex<Counts>) -> Result<Harvest, String> {
    let (seen, budget) =
        (HashSet::from([studio.original().fingerprint()]), FIRST_BUDGET.max(HEADROOM * brief.min_effort));
    let mut hunt = Hunt { studio, brief, seen, counts: Counts::default(), best: Vec::new(), budget };
    let limits = Limits { states: brief.limits.states.min(STATES_FOR_THE_ORIGINAL), ..brief.limits.clone() };
    let (original, mut is_exhausted) = (measure(studio, &limits), false);
    for (stage, script) in brief.scripts.iter().enumerate() {
        if hunt.best.len() < brief.top {
            let left = brief.candidates - hunt.counts.generated;
            is_exhausted = hunt.run(script, left, brief.scripts.len() - stage, progress).map_err(|TooSlow| {
                format!("one run of these rules is over the limit of {} steps", thousands(MOST_STEPS as u64))
            })?;
        }
    }
    Ok(Harvest { counts: hunt.counts, is_exhausted, original, results: hunt.best })
}

impl Hunt<'_> {
    /// Returns whether the script has nothing new left to give. If it is sampled, it shares `left` with later scripts.
    fn run(&mut self, script: &Script, left: usize, scripts: usize, progress: &Mutex<Counts>) -> Result<bool, TooSlow> {
        let is_small = !self.brief.evolves && self.ways(script)? <= left.min(MOST_ENUMERATED) as f64;
        let mut odometer = is_small.then(Odometer::default);
        let end = self.counts.generated + if is_small { left } else { left / scripts };
        let mut last_news = self.counts.generated;
        while self.counts.generated < end && self.brief.limits.check_time().is_ok() {
            let (first, distinct) = (self.counts.generated, self.counts.distinct);
            let numbers = first..end.min(first + if first == 0 { FIRST_BATCH } else { BATCH });
            let (mut sketches, mut is_done) = (Vec::new(), false);
            match &mut odometer {
                Some(odometer) => {
                    while sketches.len() < numbers.len() && !is_done {
                        sketches.push(self.make(script, self.studio.original(), odometer)?);
                        is_done = !odometer.advance();
                    }
                }
                None => {
                    sketches =
                        numbers.into_par_iter().map(|number| self.sample(script, number)).collect::<Result<_, _>>()?
                }
            }
            self.consider(sketches);
            *progress.lock().unwrap_or_else(|poisoned| poisoned.into_inner()) = self.counts;
            if self.counts.distinct > distinct {
                last_news = self.counts.generated;
            }
            // So long a drought leaves little chance that anything likely was missed.
            if is_done || (!is_small && self.counts.generated - last_news > (4 * BATCH).max(last_news)) {
                return Ok(self.brief.limits.check_time().is_ok());
            }
        }
        Ok(false)
    }

    /// About how many ways a script can run.
    fn ways(&self, script: &Script) -> Result<f64, TooSlow> {
        const PROBES: usize = 8;
        let probe = |number| {
            let mut dice = Dice::new(self.brief.seed, number);
            self.make(script, self.studio.original(), &mut dice).map(|_| dice.branching / PROBES as f64)
        };
        (0..PROBES).map(probe).sum()
    }

    fn sample(&self, script: &Script, number: usize) -> Result<Option<Sketch>, TooSlow> {
        let mut dice = Dice::new(self.brief.seed, number);
        // One in so many starts afresh, in case the best so far lead nowhere.
        let parent = self.brief.evolves.then(|| self.best.get(dice.pick(self.best.len() + 1))).flatten();
        self.make(script, parent.map_or(self.studio.original(), |parent| &parent.sketch), &mut dice)
    }

    /// Absent if symmetry would change a cell outside the region, or if the search has been stopped.
    fn make(&self, script: &Script, base: &Sketch, chance: &mut dyn Chance) -> Result<Option<Sketch>, TooSlow> {
        let (Brief { region, symmetry, limits, .. }, vocabulary, original) =
            (self.brief, self.studio.vocabulary(), self.studio.original());
        if limits.check_time().is_err() {
            return Ok(None);
        }
        let mut sketch = base.clone();
        rewriting::run(script, &mut sketch, vocabulary, *region, chance)?;
        sketch.tidy(original, vocabulary);
        symmetry.iter().for_each(|&symmetry| sketch.make_symmetric(symmetry, base, vocabulary));
        let is_inside = symmetry.is_none() || sketch.changes(original).all(|pos| region.contains(pos));
        Ok(is_inside.then_some(sketch))
    }

    fn consider(&mut self, sketches: Vec<Option<Sketch>>) {
        let (brief, studio) = (self.brief, self.studio);
        self.counts.generated += sketches.len();
        if self.seen.len() > MOST_REMEMBERED {
            self.seen = HashSet::from([studio.original().fingerprint()]);
        }
        let fresh: Vec<_> =
            sketches.into_iter().flatten().filter(|sketch| self.seen.insert(sketch.fingerprint())).collect();
        let limits = |states: usize| Limits { states: states.min(brief.limits.states), ..brief.limits.clone() };
        let bar = self.best.get(brief.top - 1).map(|last| brief.rank.score(last.figures));
        let judge = Judge { brief, limits: limits(self.budget), proof: limits(self.budget.saturating_mul(50)), bar };
        let verdict = |sketch: &Sketch| match brief.limits.check_time().map(|()| studio.candidate(sketch)) {
            Ok(Some(mut candidate)) => judge.judge(sketch, sketch.changes(studio.original()).count(), &mut *candidate),
            Ok(None) => Judgement::Malformed,
            Err(_) => Judgement::Interrupted,
        };
        let unknown = self.counts.unknown;
        for judgement in fresh.par_iter().with_max_len(1).map(verdict).collect::<Vec<_>>() {
            let count = match judgement {
                Judgement::Malformed | Judgement::Interrupted => continue,
                Judgement::Unsolvable => &mut self.counts.unsolvable,
                Judgement::Unknown => &mut self.counts.unknown,
                Judgement::Solved(suggestion) => {
                    suggestion.into_iter().for_each(|suggestion| self.list(*suggestion));
                    &mut self.counts.solved
                }
            };
            *count += 1;
            self.counts.distinct += 1;
        }
        let hardest = self.best.iter().map(|best| best.figures.effort).max();
        let starved = if self.counts.unknown > unknown { 2 * self.budget } else { 0 };
        self.budget = self.budget.max(hardest.map_or(starved, |effort| HEADROOM * effort)).min(brief.limits.states);
    }

    fn list(&mut self, new: Suggestion) {
        let score = |suggestion: &Suggestion| self.brief.rank.score(suggestion.figures);
        if self.best.iter().any(|old| score(old) >= score(&new) && old.sketch.is_image_of(&new.sketch)) {
            return;
        }
        self.best.retain(|old| !old.sketch.is_image_of(&new.sketch));
        let place = self.best.partition_point(|old| score(old) >= score(&new));
        self.best.insert(place, new);
        self.best.truncate(self.brief.top);
    }
}
