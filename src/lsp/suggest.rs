//! The transformer in an editor: a request for clients that show results themselves, and a dialogue for the rest.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType, Range};

use super::board::{point, with_board};
use super::commands::Target;
use super::progress::Progress;
use super::server::{Session, refusal};
use super::snapshot::Snapshot;
use super::to_proto;
use super::uris::path_of;
use crate::base::words::{list, printable};
use crate::transform::{Counts, GenerateOptions, GenerateResult, Region, generate};
use crate::workspace::VerifiedSuggestion;

const SECONDS: f64 = 10.0;

#[derive(Clone, Deserialize)]
pub struct SuggestParams {
    #[serde(flatten)]
    pub target: Target,
    script: Option<String>,
    range: Option<Range>,
    seed: Option<u64>,
    candidates: Option<usize>,
    seconds: Option<f64>,
}

struct Outcome {
    snapshot: Snapshot,
    generated: GenerateResult,
    suggestions: Vec<VerifiedSuggestion>,
    elapsed: Duration,
}

impl SuggestParams {
    /// A selection says which level is meant, unless that is given.
    fn level(&self, snapshot: &Snapshot) -> Result<usize> {
        let position = self.target.position.or(self.range.map(|range| range.start));
        Target { position, ..self.target.clone() }.level(snapshot).ok_or_else(|| refusal("there is no level here"))
    }
}

pub async fn request(session: &Session, params: SuggestParams) -> Result<Option<Value>> {
    let Some(Outcome { snapshot, generated, suggestions, elapsed }) = run(session, params).await? else {
        return Ok(None);
    };
    let result = |verify_suggestion: &VerifiedSuggestion| {
        let mut result = with_board(verify_suggestion.to_json(), &snapshot, &verify_suggestion.board);
        result["title"] = verify_suggestion.title().into();
        result["changed"] = verify_suggestion.changed.iter().copied().map(point).collect();
        result["edit"] = json!(to_proto::edit(&snapshot, &verify_suggestion.edits));
        result
    };
    let mut answer = generated.to_json(elapsed, suggestions.iter().map(result));
    (answer["version"], answer["summary"]) = (snapshot.version.into(), generated.to_string().into());
    Ok(Some(answer))
}

pub async fn dialogue(session: &Session, mut params: SuggestParams) -> Result<()> {
    let (rpc, path) = (&session.client.rpc, path_of(&params.target.uri));
    if params.script.is_none() {
        let snapshot =
            session.checker.snapshot(path.clone()).await?.ok_or_else(|| refusal("this file holds no level"))?;
        let (level, beside) = (params.level(&snapshot)?, session.checker.rules_beside(path).await?);
        snapshot.analysis.document.mutator(level).map_err(refusal)?;
        let scripts = snapshot.analysis.scripts(level, beside.as_deref());
        let titles = scripts.iter().map(|(name, purpose)| format!("{name}: {purpose}"));
        let Some(chosen) = ask(session, "What shall I suggest?".to_owned(), titles.collect()).await? else {
            return Ok(());
        };
        params.script = Some(scripts[chosen].0.to_owned());
    }
    let Outcome { snapshot, generated, suggestions, .. } =
        run(session, params).await?.ok_or_else(|| refusal("this file holds no level"))?;
    if suggestions.is_empty() {
        rpc.show_message(MessageType::INFO, generated.to_string()).await;
        return Ok(());
    }
    let title = |(verify_suggestion, number): (&VerifiedSuggestion, usize)| match verify_suggestion.changed.as_slice() {
        few @ ([_] | [_, _]) => format!("{number}. {} at {}", verify_suggestion.title(), list(few, "and")),
        _ => format!("{number}. {}", verify_suggestion.title()),
    };
    let question = format!("Apply a suggestion? {generated}");
    let Some(chosen) = ask(session, question, suggestions.iter().zip(1..).map(title).collect()).await? else {
        return Ok(());
    };
    // Not every client checks an edit's version.
    let is_current = session.client.documents.version(&snapshot.analysis.source().path) == Some(snapshot.version);
    if is_current && rpc.apply_edit(to_proto::edit(&snapshot, &suggestions[chosen].edits)).await?.applied {
        Ok(())
    } else {
        Err(refusal("the text has changed since, so the suggestion was not applied"))
    }
}

async fn ask(session: &Session, question: String, titles: Vec<String>) -> Result<Option<usize>> {
    let items = titles.iter().map(|title| MessageActionItem { title: title.clone(), properties: Default::default() });
    let answer = session.client.rpc.show_message_request(MessageType::INFO, question, Some(items.collect())).await;
    let answer =
        answer.map_err(|_| refusal("This editor cannot show a choice. Run `levelsmith transform` in a terminal."))?;
    Ok(answer.and_then(|answer| titles.iter().position(|title| *title == answer.title)))
}

/// Cancelling the request ends the search. Cancelling its progress keeps the best so far.
async fn run(session: &Session, params: SuggestParams) -> Result<Option<Outcome>> {
    let path = path_of(&params.target.uri);
    let (snapshot, beside) =
        tokio::try_join!(session.checker.snapshot(path.clone()), session.checker.rules_beside(path))?;
    let Some(snapshot) = snapshot else { return Ok(None) };
    let (level, script) =
        (params.level(&snapshot)?, params.script.clone().ok_or_else(|| refusal("`script` is missing"))?);
    let seconds = params.seconds.or(params.candidates.is_none().then_some(SECONDS));
    let deadline = seconds.and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
    let (mut task, counts) = (session.task(&snapshot)?, Arc::new(Mutex::new(Counts::default())));
    let (limits, shown) = (task.limits(), counts.clone());
    let status = move || shown.lock().map(|counts| counts.to_string()).unwrap_or_default();
    task.show(Progress::start(&session.client, format!("Suggesting: {}", printable(&script)), status));
    let work = move || {
        let (analysis, started) = (&snapshot.analysis, Instant::now());
        let mutator = analysis.document.mutator(level)?;
        let mut options = analysis.options(&*mutator, &script, beside.as_deref(), limits)?;
        let selection = params.range.map(|range| region(&snapshot, level, range)).transpose()?.flatten();
        options.region = selection.map_or(options.region, |selection| selection.within(options.region));
        (options.seed, options.limits.deadline) = (params.seed.unwrap_or_else(|| fastrand::u64(..)), deadline);
        options.candidates = params.candidates.unwrap_or(if params.seconds.is_some() {
            usize::MAX
        } else {
            GenerateOptions::CANDIDATES
        });
        let generated = generate(&*mutator, &options, &counts)?;
        let suggestions =
            generated.results.iter().map(|suggestion| analysis.verify_suggestion(level, &*mutator, suggestion));
        let suggestions = suggestions.collect::<std::result::Result<_, _>>()?;
        drop(mutator);
        Ok(Outcome { snapshot, generated, suggestions, elapsed: started.elapsed() })
    };
    task.run(work).await.map(Some)
}

/// Absent for a mere cursor. A selection that runs past the grid takes in its whole rows.
fn region(snapshot: &Snapshot, level: usize, range: Range) -> std::result::Result<Option<Region>, String> {
    let (document, range) = (&snapshot.analysis.document, snapshot.text_range(range));
    let Some(last) = range.end.checked_sub(1).filter(|_| !range.is_empty()) else { return Ok(None) };
    let rows = document.scene(level, None).ok_or("the grid has errors")?.rows;
    let touched: Vec<_> = (0..rows.len()).filter(|&y| rows[y].start <= last && range.start < rows[y].end).collect();
    let (&top, &bottom) = touched.first().zip(touched.last()).ok_or("the selection holds no cell of the level")?;
    let column = |offset, y: usize| document.cell_at(offset).filter(|_| rows[y].contains(offset)).map(|(_, pos)| pos.x);
    let (left, right) = (column(range.start, top).unwrap_or(0), column(last, bottom).unwrap_or(usize::MAX));
    Ok(Some(Region::between(crate::base::Pos::new(left, top), crate::base::Pos::new(right, bottom))))
}
