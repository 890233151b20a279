//! The transformer's work on a level, and the edits that adopt a result. Each is replayed before it is offered.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::edit::wins;
use super::{Error, LevelRef};
use crate::base::words::{count, quoted};
use crate::base::{Board, Pos, Refusal, TextEdit, TextRange};
use crate::model::{Mutator, Preset, Solution, SolutionFields};
use crate::search::Limits;
use crate::transform::{Counts, GenerateOptions, GenerateResult, ParsedScript, Region, Suggestion, generate};

/// What the designer's own rules are called beside the presets.
pub const OWN_RULES: &str = "own";

/// How long a request runs that sets no bound of its own.
const USUAL_SECONDS: f64 = 10.0;

/// Something that can be run on a level.
#[derive(Serialize)]
pub struct ScriptInfo {
    pub name: &'static str,
    pub purpose: &'static str,
}

/// Lists what can be run on a level, or says why nothing can. `rules_beside` is the text of its file of rules.
pub fn scripts(level: LevelRef<'_>, rules_beside: Option<&str>) -> Result<Vec<ScriptInfo>, Error> {
    let mutator = level.mutator()?;
    let own = mutator
        .embedded_rules()
        .or(rules_beside)
        .map(|_| ScriptInfo { name: OWN_RULES, purpose: "run your own rules" });
    let presets = Preset::ALL.into_iter().filter(|preset| preset.scripts(&*mutator).is_ok());
    Ok(own
        .into_iter()
        .chain(presets.map(|preset| ScriptInfo { name: preset.name(), purpose: preset.purpose() }))
        .collect())
}

pub struct SuggestRequest<'a> {
    /// One of the names that [`scripts`] gives.
    pub script: &'a str,
    pub rules_beside: Option<&'a str>,
    /// The selected text, whose corners bound the cells that may change.
    pub selection: Option<TextRange>,
    /// Without one, each request gets new results.
    pub seed: Option<u64>,
    pub candidates: Option<usize>,
    pub seconds: Option<f64>,
}

/// Varies a level. The limits are for each variant, and cancelling them ends the run with the best so far.
///
/// `progress` is kept up to date for another thread to show.
pub fn suggest(
    level: LevelRef<'_>,
    request: &SuggestRequest<'_>,
    limits: Limits,
    progress: &Mutex<Counts>,
) -> Result<Suggestions, Error> {
    let started = Instant::now();
    let seconds = request.seconds.or(request.candidates.is_none().then_some(USUAL_SECONDS));
    let deadline = seconds.map(|seconds| deadline(started, seconds)).transpose()?;
    let mutator = level.mutator()?;
    let mut options = generate_options(&*mutator, request.script, request.rules_beside, limits)?;
    if let Some(selection) = request.selection.filter(|selection| !selection.is_empty()) {
        options.region = selected_cells(level, selection)?.within(options.region);
    }
    options.seed = request.seed.unwrap_or_else(|| fastrand::u64(..));
    options.limits.deadline = deadline;
    options.candidates =
        request.candidates.unwrap_or(if request.seconds.is_some() { usize::MAX } else { GenerateOptions::CANDIDATES });
    generate_suggestions(level, &*mutator, &options, started, progress)
}

fn deadline(start: Instant, seconds: f64) -> Result<Instant, Error> {
    let deadline = Duration::try_from_secs_f64(seconds).ok().and_then(|time| start.checked_add(time));
    deadline.ok_or_else(|| Error::BadInput(format!("`seconds` must be a time of 0 or more, not {seconds:?}")))
}

/// The box between a selection's two ends. An end that lies outside its row takes in the rest of the row.
fn selected_cells(level: LevelRef<'_>, selection: TextRange) -> Result<Region, Refusal> {
    let rows = level.grid().scene(None, None).ok_or("the grid has errors")?.rows;
    let last = selection.end - 1;
    let is_touched = |row: &TextRange| row.start <= last && selection.start < row.end;
    let (top, bottom) = rows
        .iter()
        .position(is_touched)
        .zip(rows.iter().rposition(is_touched))
        .ok_or("the selection holds no cell of the level")?;
    let column =
        |offset, y: usize| rows[y].contains(offset).then(|| level.grid().cell_at(offset)).flatten().map(|pos| pos.x);
    let left = column(selection.start, top).unwrap_or(0);
    let right = column(last, bottom).unwrap_or(usize::MAX);
    Ok(Region::between(Pos::new(left, top), Pos::new(right, bottom)))
}

/// The options of a preset, or those for the designer's own rules: the ones in the level's file, or else beside it.
pub fn generate_options(
    mutator: &dyn Mutator,
    script: &str,
    rules_beside: Option<&str>,
    limits: Limits,
) -> Result<GenerateOptions, Error> {
    if script != OWN_RULES {
        let unknown = || Error::BadInput(format!("there is no preset called {}", quoted(script)));
        return Ok(Preset::named(script).ok_or_else(unknown)?.options(mutator, limits)?);
    }
    let text = mutator.embedded_rules().or(rules_beside);
    let text = text.ok_or_else(|| Error::refused("this level has no transform rules of its own"))?;
    let parsed = ParsedScript::of_text(text, Some(mutator.vocabulary().clone()));
    if let Some(error) = parsed.error() {
        return Err(Error::refused(format!("the transform rules have an error: {}", error.message)));
    }
    Ok(GenerateOptions::new(vec![parsed.script], limits))
}

/// As [`suggest`], for a caller that has made the options itself, which it began to do at `started`.
pub fn generate_suggestions(
    level: LevelRef<'_>,
    mutator: &dyn Mutator,
    options: &GenerateOptions,
    started: Instant,
    progress: &Mutex<Counts>,
) -> Result<Suggestions, Error> {
    let generated = generate(mutator, options, progress)?;
    let elapsed = started.elapsed();
    let verified = generated.results.iter().map(|found| verify(level, mutator, found)).collect::<Result<_, _>>()?;
    Ok(Suggestions { generated, verified, elapsed })
}

/// Writes a result into a copy of the file, and checks that its solution still wins there.
fn verify(level: LevelRef<'_>, mutator: &dyn Mutator, suggestion: &Suggestion) -> Result<VerifiedSuggestion, Refusal> {
    let written = mutator.write(&suggestion.grid)?;
    let solution =
        Solution { moves: suggestion.moves.clone(), is_shortest: suggestion.is_shortest, ..Solution::default() };
    let fields = if solution.is_shortest { SolutionFields::ParAndSolution } else { SolutionFields::Solution };
    let mut edits = level.solution_edits(fields, &solution);
    edits.extend(written.edits);
    edits.sort_by_key(|edit| edit.range);
    // A cancelled run still offers its best so far, so cancelling must not stop this replay.
    let still_wins = level.analysis.document_after(&edits).is_some_and(|after| {
        after.level_count() == level.analysis.document.level_count()
            && wins(after.level(level.index), &solution.moves, &Limits::states(usize::MAX))
    });
    if !still_wins {
        return Err("a suggestion could not be written into this file without changing how it plays".into());
    }
    let changed: Vec<_> = suggestion.grid.changes(mutator.original()).collect();
    let facts = SuggestionFacts {
        grid: written.rows,
        effort: suggestion.metrics.effort,
        challenge: suggestion.metrics.challenge,
        length: solution.length(),
        moves: solution.moves,
        optimal: solution.is_shortest,
        changes: changed.len(),
        legend: written.legend.into_iter().collect(),
    };
    Ok(VerifiedSuggestion { facts, board: written.board, changed, edits })
}

pub struct Suggestions {
    pub generated: GenerateResult,
    /// The best first.
    pub verified: Vec<VerifiedSuggestion>,
    elapsed: Duration,
}

/// A result of the transformer, with the edits that adopt it.
pub struct VerifiedSuggestion {
    pub facts: SuggestionFacts,
    pub board: Board,
    pub changed: Vec<Pos>,
    pub edits: Vec<TextEdit>,
}

/// What every front end says of a suggestion in JSON.
#[derive(Clone, Serialize)]
pub struct SuggestionFacts {
    grid: Vec<String>,
    pub effort: usize,
    /// Absent unless the results are ranked by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<f64>,
    pub length: usize,
    moves: String,
    /// Whether the moves are proven to be shortest.
    pub optimal: bool,
    changes: usize,
    /// The characters that it adds to the legend, with their meanings.
    legend: BTreeMap<char, String>,
}

/// What every front end says of a run in JSON. `R` is what it says of each result.
#[derive(Serialize)]
pub struct SuggestionsReport<R> {
    #[serde(flatten)]
    counts: Counts,
    original: Option<OriginalFacts>,
    exhausted: bool,
    millis: f64,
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
            results: self.verified.iter().map(describe).collect(),
        }
    }
}

impl VerifiedSuggestion {
    /// Its figures in a line.
    pub fn title(&self) -> String {
        let SuggestionFacts { length, optimal, effort, changes, .. } = self.facts;
        let doubt = if optimal { "" } else { " or fewer" };
        format!("{}{doubt} · effort {effort} · {}", count(length, "move"), count(changes, "change"))
    }
}
