//! The search that draws variants at random, or tries every one if there are few.

use rayon::prelude::*;

use super::change::Variant;
use super::chooser::{Chooser, RandomChooser};
use super::language::{self, TooSlow};
use super::run::{Judged, Run};
use super::variations::Variation;
use super::{Method, Preset};
use crate::base::ChoiceEnumerator;

/// Batches start small, so that the first results come soon and set a score to beat. They grow to keep the cores busy.
const FIRST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 512;
/// A method that can run in no more ways than this is run in every one of them.
const MOST_ENUMERATED: usize = 200_000;
/// How many of the variants that nearly meet the goals are varied further.
const MOST_NEAR_MISSES: usize = 32;

struct Sampler<'r, 'a> {
    run: &'r mut Run<'a>,
    /// Whether variants are made from the leaders too.
    evolves: bool,
    /// The variants that came nearest to the level's intent, the nearest first, each with its distance.
    near_misses: Vec<(usize, Variant)>,
}

/// Returns whether there is nothing new left to try.
pub fn search(run: &mut Run<'_>) -> Result<bool, TooSlow> {
    let evolves =
        run.options.evolves || matches!(run.options.method, Method::Preset(Preset::Harder | Preset::Simplify));
    let mut sampler = Sampler { run, evolves, near_misses: Vec::new() };
    let is_small = !evolves && sampler.estimate_ways()? <= sampler.run.room().min(MOST_ENUMERATED) as f64;
    if is_small { sampler.enumerate() } else { sampler.sample() }
}

impl Sampler<'_, '_> {
    fn batch_size(&self) -> usize {
        (self.run.counts.generated / 4).clamp(FIRST_BATCH, LARGEST_BATCH).min(self.run.room())
    }

    /// About how many ways the method can run.
    fn estimate_ways(&self) -> Result<f64, TooSlow> {
        const PROBES: usize = 8;
        let probe = |number| {
            let mut chooser = RandomChooser::new(self.run.options.seed, number);
            self.vary(self.original(), &mut chooser).map(|_| chooser.branching / PROBES as f64)
        };
        (0..PROBES).map(probe).sum()
    }

    fn enumerate(&mut self) -> Result<bool, TooSlow> {
        let mut enumerator = ChoiceEnumerator::default();
        let mut is_done = false;
        while !is_done && self.run.room() > 0 {
            let mut batch = Vec::new();
            while !is_done && batch.len() < self.batch_size() {
                batch.push(self.vary(self.original(), &mut enumerator)?);
                is_done = !enumerator.advance();
            }
            self.run.judge(batch);
        }
        Ok(is_done)
    }

    fn sample(&mut self) -> Result<bool, TooSlow> {
        let mut last_new = 0;
        while self.run.room() > 0 {
            let first = self.run.counts.generated;
            let numbers = (first..first + self.batch_size()).into_par_iter();
            let in_time = numbers.filter(|_| self.run.options.limits.check_time().is_ok());
            let batch = in_time.map(|number| self.draw(number)).collect::<Result<_, _>>()?;
            let distinct = self.run.counts.distinct;
            let judged = self.run.judge(batch);
            self.note_near_misses(judged);
            if self.run.counts.distinct > distinct {
                last_new = self.run.counts.generated;
            }
            // After this many draws with nothing new, any likely variant would have been drawn by now.
            if self.run.counts.generated - last_new > (4 * LARGEST_BATCH).max(last_new) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Chance alone seldom makes a level need something, so the presets that may change anything work up to that.
    fn note_near_misses(&mut self, judged: Vec<Judged>) {
        let may_tweak = matches!(self.run.options.method, Method::Preset(Preset::Inspire | Preset::Harder));
        if !may_tweak || self.run.goals.claims.is_empty() || self.run.ranking.threshold().is_some() {
            return self.near_misses.clear();
        }
        for Judged { variant, verdict } in judged {
            if let Some(distance) =
                verdict.err().filter(|rejected| rejected.failure.is_of_intent()).and_then(|rejected| rejected.distance)
            {
                // A new one goes before its equals, so that the search drifts while it gets no nearer.
                let place = self.near_misses.partition_point(|&(other, _)| other < distance);
                self.near_misses.insert(place, (distance, variant));
            }
        }
        self.near_misses.truncate(MOST_NEAR_MISSES);
    }

    fn original(&self) -> Variant {
        Variant::of(self.run.mutator.original().clone())
    }

    fn draw(&self, number: usize) -> Result<Option<Variant>, TooSlow> {
        let chooser: &mut dyn Chooser = &mut RandomChooser::new(self.run.options.seed, number);
        if !self.near_misses.is_empty() && chooser.happens(0.7) {
            let (_, near) = &self.near_misses[chooser.pick(self.near_misses.len())];
            let mut variation = Variation { parts: self.run.parts, variant: near.clone(), chooser };
            (0..=variation.chooser.pick(2)).for_each(|_| variation.tweak());
            return Ok(self.run.symmetric(variation.variant, &near.grid));
        }
        // Some start from the original again, in case the leaders lead nowhere.
        let afresh = if matches!(self.run.options.method, Method::Preset(Preset::Harder)) { 0.5 } else { 0.2 };
        let leader =
            if self.evolves && !chooser.happens(afresh) { chooser.one_of(self.run.ranking.leaders()) } else { None };
        let base =
            leader.map(|leader| Variant { grid: leader.suggestion.grid.clone(), changes: leader.changes.clone() });
        self.vary(base.unwrap_or_else(|| self.original()), chooser)
    }

    /// Runs the method once on `base`. Absent if the variant cannot be made symmetric.
    fn vary(&self, base: Variant, chooser: &mut dyn Chooser) -> Result<Option<Variant>, TooSlow> {
        let Run { mutator, options, parts, .. } = *self.run;
        let mut variation = Variation { parts, variant: base.clone(), chooser };
        match &options.method {
            Method::Rules(script) => {
                let grid = &mut variation.variant.grid;
                language::run(script, grid, mutator.vocabulary(), &options.editable, variation.chooser)?;
                grid.tidy(mutator.original(), mutator.vocabulary());
            }
            Method::Preset(Preset::Polish) => variation.polish(),
            Method::Preset(Preset::Simplify) => variation.simplify(),
            Method::Preset(Preset::Shuffle) => variation.shuffle(),
            Method::Preset(Preset::Inspire) => variation.inspire(),
            Method::Preset(Preset::Backward) => variation.backward(),
            Method::Preset(_) => variation.harder(mutator.original()),
        }
        Ok(self.run.symmetric(variation.variant, &base.grid))
    }
}
