//! What every front end says of a run and its results, in JSON and in words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::VerifiedSuggestion;
use crate::base::words::{count, list, thousands};
use crate::transform::{Counts, FailureCount, GenerateResult, Suggestion};

pub struct Suggestions {
    /// The best first.
    pub verified: Vec<VerifiedSuggestion>,
    pub(super) generated: GenerateResult,
    pub(super) elapsed: Duration,
    /// The rule of the finding that the run was to clear.
    pub(super) mended: Option<&'static str>,
}

#[derive(Clone, Serialize)]
pub struct SuggestionFacts {
    pub grid: Vec<String>,
    pub description: String,
    effort: usize,
    /// Whether the searches ended before any won, so that the effort is more than that.
    effort_is_bound: bool,
    /// Absent unless it was measured for the ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<f64>,
    pub length: usize,
    moves: String,
    /// Whether the moves are proven to be shortest.
    pub optimal: bool,
    pub changes: usize,
    /// The rules of the findings that the level does not have now.
    pub brings: Vec<&'static str>,
    /// The characters that it adds to the legend, with their meanings.
    pub legend: BTreeMap<char, String>,
}

/// `R` is what a front end says of each result.
#[derive(Serialize)]
pub struct SuggestionsReport<R> {
    #[serde(flatten)]
    counts: Counts,
    original: Option<OriginalFacts>,
    exhausted: bool,
    millis: f64,
    failures: Vec<FailureCount>,
    results: Vec<R>,
}

#[derive(Serialize)]
struct OriginalFacts {
    length: usize,
    effort: usize,
}

impl Suggestions {
    pub fn report<R>(&self, describe: impl FnMut(&VerifiedSuggestion) -> R) -> SuggestionsReport<R> {
        SuggestionsReport {
            counts: self.generated.counts,
            original: self.generated.original.map(|(length, effort)| OriginalFacts { length, effort }),
            exhausted: self.generated.is_exhausted,
            millis: self.elapsed.as_micros() as f64 / 1000.0,
            failures: self.generated.failures.clone(),
            results: self.verified.iter().map(describe).collect(),
        }
    }
}

/// The summary of the run.
impl fmt::Display for Suggestions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mended.iter().try_for_each(|rule| write!(f, "To mend {rule}. "))?;
        self.generated.fmt(f)
    }
}

impl SuggestionFacts {
    pub(super) fn new(found: &Suggestion, grid: Vec<String>, legend: Vec<(char, String)>) -> Self {
        let metrics = found.metrics;
        Self {
            grid,
            description: found.description.clone(),
            effort: metrics.effort,
            effort_is_bound: metrics.is_effort_bound,
            challenge: metrics.challenge.filter(|_| metrics.is_challenge_exact),
            length: metrics.length,
            moves: found.moves.clone(),
            optimal: found.is_shortest,
            changes: metrics.changes,
            brings: Vec::from_iter(BTreeSet::from_iter(found.brings.iter().map(|finding| finding.lint.id))),
            legend: legend.into_iter().collect(),
        }
    }

    /// Its figures in a line.
    pub fn title(&self) -> String {
        let Self { length, optimal, changes, .. } = *self;
        let doubt = if optimal { "" } else { " or fewer" };
        format!("{}{doubt} · {} · {}", count(length, "move"), self.effort_in_words(), count(changes, "change"))
    }

    pub fn effort_in_words(&self) -> String {
        format!("effort {}{}", if self.effort_is_bound { "> " } else { "" }, thousands(self.effort as u64))
    }

    /// What was changed, and any findings that this brings.
    pub fn changes_in_words(&self) -> String {
        match self.brings.as_slice() {
            [] => self.description.clone(),
            rules => format!("{} (brings {})", self.description, list(rules, "and")),
        }
    }
}
