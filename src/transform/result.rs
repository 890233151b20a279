//! What a run found.

use std::fmt;

use serde::Serialize;

use super::score::Metrics;
use crate::base::words::{count, list, thousands};
use crate::base::{Finding, Pos};
use crate::model::LevelGrid;

#[derive(Default)]
pub struct GenerateResult {
    pub counts: Counts,
    /// Whether there is nothing new to try: every way was tried, or a long run of draws all repeated earlier ones.
    pub is_exhausted: bool,
    /// The length and effort of the level as it is, if it is solved.
    pub original: Option<(usize, usize)>,
    /// The suggestions, the best first. There may be more than were asked for.
    pub results: Vec<Suggestion>,
    /// If there are none, what the variants failed on, the commonest first.
    pub failures: Vec<FailureCount>,
}

#[derive(Clone)]
pub struct Suggestion {
    pub grid: LevelGrid,
    /// The cells of `grid` that differ from the level.
    pub changed: Vec<Pos>,
    /// What was changed, in a sentence without its full stop. It is filled in when the suggestion is listed.
    pub description: String,
    pub metrics: Metrics,
    pub moves: String,
    pub is_shortest: bool,
    /// The findings that the level does not have now.
    pub brings: Vec<Finding>,
}

#[derive(Clone, Serialize)]
pub struct FailureCount {
    pub count: usize,
    /// Words that follow "the variant", such as "cannot be won".
    pub reason: String,
}

/// How many candidates were made, and what became of them. `distinct` counts the new, playable candidates, and is the
/// sum of the three verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub generated: usize,
    pub distinct: usize,
    pub solved: usize,
    pub unsolvable: usize,
    pub unknown: usize,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [generated, distinct, solved, unsolvable, unknown] =
            [self.generated, self.distinct, self.solved, self.unsolvable, self.unknown]
                .map(|count| thousands(count as u64));
        write!(
            f,
            "{generated} made · {distinct} distinct · {solved} solved · {unsolvable} unsolvable · {unknown} unknown"
        )
    }
}

impl GenerateResult {
    /// Why there are no results.
    fn cause(&self) -> String {
        let total: usize = self.failures.iter().map(|failure| failure.count).sum();
        let share = |failure: &FailureCount| format!("{} ({}%)", failure.reason, (100 * failure.count / total).max(1));
        match self.failures.as_slice() {
            [] if self.is_exhausted => "no variant differs from the level".to_owned(),
            [] => "the search ended before any variant was judged".to_owned(),
            [only] => format!("every variant {}", only.reason),
            [first, others @ ..] => {
                let others = list(others.iter().take(2).map(share), "or");
                format!("most often, a variant {}; else it {others}", share(first))
            }
        }
    }
}

impl fmt::Display for GenerateResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.results.is_empty() {
            write!(f, "Nothing to suggest: {}. ", self.cause())?;
        }
        if let Some((length, effort)) = self.original {
            write!(f, "The level has {} and effort {} now. ", count(length, "move"), thousands(effort as u64))?;
        }
        write!(f, "{}{}", self.counts, if self.is_exhausted { " · exhausted: there is nothing new to try" } else { "" })
    }
}
