//! The transformer's work on a level, and the edits that adopt a result. Each is replayed before it is offered.

mod adopt;
mod mend;
mod report;
mod request;
mod scripts;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use self::adopt::{NewLevel, VerifiedSuggestion};
pub use self::mend::{FindingQuery, Place, mend_fixes};
pub use self::report::{SuggestionFacts, Suggestions, SuggestionsReport};
pub use self::request::{OWN_RULES, SuggestOptions, SuggestRequest, method_named, method_of_rules, selected_cells};
pub use self::scripts::{ScriptInfo, Scripts, scripts};

use super::{Error, LevelRef};
use crate::base::Finding;
use crate::model::Mutator;
use crate::search::Limits;
use crate::transform::{Counts, GenerateOptions, GenerateResult, Run, generate};

/// The least time between two lists of results so far, each of which is written into a copy of the file.
const PAUSE_BETWEEN_LISTS: Duration = Duration::from_millis(300);

/// How a front end follows a run.
#[derive(Clone, Copy, Default)]
pub struct SuggestObserver<'a> {
    /// It is kept up to date for another thread to show.
    pub counts: Option<&'a Mutex<Counts>>,
    /// It is given the results so far when they change.
    pub on_results: Option<&'a (dyn Fn(&Suggestions) + Sync)>,
}

/// When the results were last shown, and whether they have changed since.
#[derive(Default)]
struct LastList {
    shown_at: Option<Instant>,
    is_outdated: bool,
}

/// Varies a level. The limits are for each variant, and cancelling them ends the run with the best so far.
pub fn suggest(
    level: LevelRef<'_>,
    request: SuggestRequest<'_>,
    limits: Limits,
    observer: SuggestObserver<'_>,
) -> Result<Suggestions, Error> {
    let started = Instant::now();
    let mutator = &*level.mutator()?;
    let filter = level.analysis.finding_filter();
    let options = request.into_options(level, mutator, limits, &filter)?;
    let job = Job { level, mutator, options: &options, started };
    let last = Mutex::new(LastList::default());
    let observe = |run: &Run<'_>, has_news: bool| {
        observer.counts.inspect(|counts| *counts.lock().unwrap_or_else(PoisonError::into_inner) = run.counts);
        let Some(on_results) = observer.on_results else { return };
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        last.is_outdated |= has_news;
        if last.is_outdated && last.shown_at.is_none_or(|then| then.elapsed() >= PAUSE_BETWEEN_LISTS) {
            job.verify(run.result()).iter().for_each(on_results);
            *last = LastList { shown_at: Some(Instant::now()), is_outdated: false };
        }
    };
    job.verify(generate(mutator, &options, &observe)?)
}

/// One run on one level.
struct Job<'a> {
    level: LevelRef<'a>,
    mutator: &'a dyn Mutator,
    options: &'a GenerateOptions<'a>,
    started: Instant,
}

impl Job<'_> {
    /// Keeps the results that work in the file as they did in the search. It is an error if there were only others.
    fn verify(&self, generated: GenerateResult) -> Result<Suggestions, Error> {
        let elapsed = self.started.elapsed();
        let mending: Option<&Finding> = self.options.finding.as_ref();
        let (mut verified, mut refusal) = (Vec::new(), None);
        for found in &generated.results {
            if verified.len() < self.options.top {
                match VerifiedSuggestion::new(self.level, self.mutator, found, mending) {
                    Ok(suggestion) => verified.push(suggestion),
                    Err(cause) => refusal = refusal.or(Some(cause)),
                }
            }
        }
        match refusal {
            Some(cause) if verified.is_empty() => Err(cause.into()),
            _ => Ok(Suggestions { generated, verified, elapsed, mended: mending.map(|finding| finding.lint.id) }),
        }
    }
}
