//! What the solver has found, kept by how a level plays rather than by where it is written.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::study::Report;
use super::{Job, JobResult};
use crate::model::{Outcome, Replay, Verdict};
use crate::search::Limits;

#[derive(Default)]
pub struct Results {
    /// By the key of their job.
    entries: HashMap<u128, Entry>,
    inserted: u64,
    /// The size at which unused entries are next swept out.
    next_sweep_at: usize,
}

struct Entry {
    result: JobResult,
    is_final: bool,
    allowed: Allowance,
    /// When it was inserted.
    number: u64,
}

/// What a job was allowed to spend.
#[derive(Clone, Copy, Default)]
struct Allowance {
    states: usize,
    bytes: usize,
    work: u64,
}

/// How many results are kept for levels that no file holds any more, so that undo solves nothing again.
const SPARE: usize = 64;

impl Results {
    pub fn outcome(&self, key: u128) -> Option<Arc<Outcome>> {
        match &self.entries.get(&key)?.result {
            JobResult::Searched(outcome) => Some(outcome.clone()),
            _ => None,
        }
    }

    pub fn replay(&self, key: u128) -> Option<Replay> {
        match self.entries.get(&key)?.result {
            JobResult::Replayed(replay) => replay.ok(),
            _ => None,
        }
    }

    pub fn report(&self, key: u128) -> Option<Report> {
        match &self.entries.get(&key)?.result {
            JobResult::Studied(report) => Some(report.clone()),
            _ => None,
        }
    }

    /// Whether a job within these limits could add nothing to what is known under a key.
    pub fn covers(&self, key: u128, limits: &Limits) -> bool {
        self.entries.get(&key).is_some_and(|Entry { is_final, allowed, .. }| {
            *is_final
                || (allowed.states >= limits.states && allowed.bytes >= limits.bytes && allowed.work >= limits.work)
        })
    }

    /// Keeps the result of a job that ran to its end.
    pub fn insert(&mut self, job: &Job, mut result: JobResult) {
        // Jobs run on several threads, so a small one can end after a larger one has told more.
        if self.covers(job.key, &job.limits) {
            return;
        }
        let earlier = self.entries.remove(&job.key);
        // Two jobs may each be larger in one way. Counting both as done keeps them from taking turns for ever.
        let before = earlier.as_ref().map(|earlier| earlier.allowed).unwrap_or_default();
        let allowed = Allowance {
            states: before.states.max(job.limits.states),
            bytes: before.bytes.max(job.limits.bytes),
            work: before.work.max(job.limits.work),
        };
        let mut is_final = result.is_final(job.tier);
        if let Some(earlier) = earlier
            && knowledge(&earlier.result) > knowledge(&result)
        {
            (result, is_final) = (earlier.result, earlier.is_final);
        }
        self.inserted += u64::from(!job.can_wait());
        self.entries.insert(job.key, Entry { result, is_final, allowed, number: self.inserted });
    }

    /// Keeps a solution that a search has found on its way, unless one is known already.
    pub fn insert_route(&mut self, key: u128, outcome: Outcome) {
        let result = JobResult::Searched(Arc::new(outcome));
        let earlier = self.entries.get(&key);
        if earlier.is_none_or(|earlier| knowledge(&earlier.result) < knowledge(&result)) {
            let allowed = earlier.map(|earlier| earlier.allowed).unwrap_or_default();
            self.entries.insert(key, Entry { result, is_final: false, allowed, number: self.inserted });
        }
    }

    pub fn needs_sweeping(&self) -> bool {
        self.entries.len() > self.next_sweep_at.max(2 * SPARE)
    }

    /// Forgets the old results that no file needs.
    pub fn sweep(&mut self, in_use: &HashSet<u128>) {
        self.entries.retain(|key, entry| in_use.contains(key) || entry.number + SPARE as u64 > self.inserted);
        self.next_sweep_at = 2 * self.entries.len();
    }
}

/// Ranks a result by how much it tells, so that a later job which gets less far does not replace it.
fn knowledge(result: &JobResult) -> u8 {
    match result {
        JobResult::Searched(outcome) => match &outcome.verdict {
            Verdict::Unknown { .. } => 0,
            Verdict::Solved(solution) if !solution.is_shortest => 1,
            Verdict::Solved(_) | Verdict::Unsolvable => 2,
        },
        JobResult::Replayed(replay) => u8::from(replay.is_ok()),
        JobResult::Studied(_) => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;
    use crate::model::{Input, Reason};
    use crate::search::Stop;
    use crate::workspace::{Budget, Overrides, Tier};

    #[test]
    fn a_small_search_that_ends_late_does_not_replace_a_larger_one() {
        let input = Input::new(Source::new("a.ice.yaml", "grid: [SG]"));
        let game = crate::games::recognise(&input).unwrap();
        let budget = Budget::new(game, [&Overrides::default(); 2]).unwrap();
        let document = game.load(&input);
        let unknown = |lower_bound| Verdict::Unknown { lower_bound, reason: Reason::Stopped(Stop::States) };
        let mut results = Results::default();
        for (tier, lower_bound) in [(Tier::Normal, 13), (Tier::Quick, 8)] {
            let job = Job::search(document.level(0), 0, budget, tier, None).unwrap();
            results.insert(&job, JobResult::Searched(Arc::new(Outcome::new(unknown(lower_bound), 0))));
            assert_eq!(results.outcome(job.key).unwrap().verdict, unknown(13));
        }
    }
}
