//! The transformer in an editor: a request for clients that show results themselves, and a dialogue for the rest.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tokio::time::Instant;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType};

use super::edit_queue;
use super::ext::{NewFile, SuggestParams, SuggestResult, SuggestedLevel, SuggestedParams, Target};
use super::progress::Progress;
use super::server::{Session, off_thread};
use super::snapshot::Snapshot;
use super::to_proto::{self, refusal};
use super::uris::{path_of, uri_of};
use crate::base::Pos;
use crate::base::words::printable;
use crate::ide::{
    self, FindingQuery, LevelRef, NewLevel, Picture, Place, Point, ScriptInfo, SuggestObserver, SuggestOptions,
    SuggestRequest, Suggestions, VerifiedSuggestion,
};
use crate::transform::Counts;
use crate::workspace::disk;

const CHANGED: &str = "the text has changed since, so no suggestion was applied";

/// A finished run, with the version of the file and the index of the level that it was on.
struct Run {
    snapshot: Snapshot,
    level: usize,
    suggestions: Suggestions,
}

pub async fn request(session: &Session, params: SuggestParams) -> Result<Option<SuggestResult>> {
    let Some(Run { snapshot, level, suggestions }) = run(session, params).await? else { return Ok(None) };
    off_thread(move || Some(answer(&snapshot, level, &suggestions))).await
}

fn answer(snapshot: &Snapshot, level: usize, suggestions: &Suggestions) -> SuggestResult {
    let level = LevelRef { analysis: &snapshot.analysis, index: level };
    let is_closed = |path: &PathBuf| snapshot.client.documents.version(path).is_none();
    let mut paths = disk::unused_names(&snapshot.analysis.source().path).filter(is_closed);
    let report = suggestions.report(|suggestion| {
        let (add_edit, new_file) = match suggestion.as_new_level(level, || paths.next()) {
            Ok(NewLevel::Edits(edits)) => (Some(to_proto::edit(snapshot, &edits)), None),
            Ok(NewLevel::File { path, text }) => (None, uri_of(&path).map(|uri| NewFile { uri, text })),
            Err(_) => (None, None),
        };
        SuggestedLevel {
            facts: suggestion.facts.clone(),
            picture: Picture::new(level.grid(), &suggestion.board).with_glyphs(suggestion.facts.grid.clone()),
            title: suggestion.facts.title(),
            changed: suggestion.changed.iter().copied().map(Point::from).collect(),
            edit: to_proto::edit(snapshot, &suggestion.edits),
            add_edit,
            new_file,
        }
    });
    SuggestResult { version: snapshot.version, summary: suggestions.to_string(), report }
}

/// Asks which script to run, runs it, asks which result to take, and applies that.
pub async fn dialogue(session: &Session, mut params: SuggestParams) -> Result<()> {
    if !session.client.capabilities.apply_edit {
        return Err(refusal("This editor takes no edits from a server. Run `levelsmith transform` in a terminal."));
    }
    if params.script.is_none() && !choose_script(session, &mut params).await? {
        return Ok(());
    }
    let Run { snapshot, level, suggestions } = run(session, params).await?.ok_or_else(no_level)?;
    let level = LevelRef { analysis: &snapshot.analysis, index: level };
    if suggestions.verified.is_empty() {
        session.client.rpc.show_message(MessageType::INFO, level.named(&suggestions.to_string())).await;
        return Ok(());
    }
    let title = |(VerifiedSuggestion { facts, .. }, number): (&VerifiedSuggestion, usize)| {
        format!("{number}. {} · {}", facts.changes_in_words(), facts.title())
    };
    let question = level.named(&format!("Apply a suggestion? {suggestions}"));
    let Some(chosen) = ask(session, question, suggestions.verified.iter().zip(1..).map(title).collect()).await? else {
        return Ok(());
    };
    let make = |now: &Snapshot| {
        if now.analysis.source().text() == snapshot.analysis.source().text() {
            Ok(suggestions.verified[chosen].edits.clone())
        } else {
            Err(refusal(CHANGED))
        }
    };
    edit_queue::apply(session, &snapshot.analysis.source().path, Instant::now(), make).await?;
    Ok(())
}

fn no_level() -> tower_lsp_server::jsonrpc::Error {
    refusal("this file holds no level")
}

/// Asks for a script, and puts it into the params. Returns whether one was chosen.
async fn choose_script(session: &Session, params: &mut SuggestParams) -> Result<bool> {
    let (snapshot, beside) = snapshot_and_rules(session, params).await?.ok_or_else(no_level)?;
    let level = selected_level(&snapshot, params)?;
    let document = snapshot.analysis.document.clone();
    let question = LevelRef { analysis: &snapshot.analysis, index: level }.named("What shall I suggest?");
    let listed =
        off_thread(move || ide::scripts(LevelRef { analysis: &snapshot.analysis, index: level }, beside.as_deref()));
    let listed = listed.await?.map_err(|reason| to_proto::error(reason.into()))?;
    // One that cannot be run is listed too. Choosing it gets its reason as a message.
    let scripts = Vec::from_iter(listed.scripts.iter().chain(&listed.unavailable));
    let title = |ScriptInfo { name, purpose, reason }: &ScriptInfo| match reason {
        Some(reason) => format!("({name} does not suit: {reason})"),
        None => format!("{name}: {purpose}"),
    };
    let Some(chosen) = ask(session, question, scripts.iter().copied().map(title).collect()).await? else {
        return Ok(false);
    };
    params.script = Some(scripts[chosen].name.to_owned());
    // The user may have edited the file, or moved on to another level, while the question was open.
    let now = session.checker.snapshot(path_of(&params.target.uri)).await?.ok_or_else(no_level)?;
    let is_same_text = now.analysis.source().text() == document.source().text();
    let index = ide::level_after_edit(&*document, level, &*now.analysis.document);
    let index = index.filter(|_| is_same_text || params.selections().next().is_none());
    params.target = Target::level(params.target.uri.clone(), index.ok_or_else(|| refusal(CHANGED))?);
    Ok(true)
}

/// Lets the user choose among some titles. Absent if they dismiss the question.
async fn ask(session: &Session, question: String, titles: Vec<String>) -> Result<Option<usize>> {
    let items = titles.iter().map(|title| MessageActionItem { title: title.clone(), properties: Default::default() });
    let answer = session.client.rpc.show_message_request(MessageType::INFO, question, Some(items.collect())).await;
    let answer =
        answer.map_err(|_| refusal("This editor cannot show a choice. Run `levelsmith transform` in a terminal."))?;
    Ok(answer.and_then(|answer| titles.iter().position(|title| *title == answer.title)))
}

async fn snapshot_and_rules(session: &Session, params: &SuggestParams) -> Result<Option<(Snapshot, Option<String>)>> {
    let path = path_of(&params.target.uri);
    let (snapshot, beside) =
        tokio::try_join!(session.checker.compiled_snapshot(path.clone()), session.checker.rules_beside(path))?;
    Ok(snapshot.map(|snapshot| (snapshot, beside)))
}

/// The index of the level that is named, or else of the one in which the selection starts.
fn selected_level(snapshot: &Snapshot, params: &SuggestParams) -> Result<usize> {
    let position = params.target.position.or(params.range.or(params.ranges.first().copied()).map(|range| range.start));
    Ok(snapshot.level(&Target { position, ..params.target.clone() }).map_err(to_proto::error)?.index)
}

/// The boxes that are selected. A column selection may run past the level, so only some of its rows need have a cell.
fn regions(
    snapshot: &Snapshot,
    level: LevelRef<'_>,
    params: &SuggestParams,
) -> std::result::Result<Vec<[Pos; 2]>, ide::Error> {
    let boxes = Vec::from_iter(params.selections().map(|range| ide::selected_cells(level, snapshot.text_range(range))));
    match boxes.first() {
        Some(Err(refusal)) if boxes.iter().all(|corners| corners.is_err()) => Err(refusal.clone().into()),
        _ => Ok(boxes.into_iter().flatten().collect()),
    }
}

/// Cancelling the request ends the search. Cancelling its progress keeps the best so far.
async fn run(session: &Session, params: SuggestParams) -> Result<Option<Run>> {
    let Some((snapshot, beside)) = snapshot_and_rules(session, &params).await? else { return Ok(None) };
    let index = selected_level(&snapshot, &params)?;
    let script = params.script.clone().ok_or_else(|| refusal("`script` is missing"))?;
    let counts = Arc::new(Mutex::new(Counts::default()));
    let shown = counts.clone();
    let status = move || shown.lock().map(|counts| counts.to_string()).unwrap_or_default();
    let progress = Progress::start(&session.client, format!("Suggesting: {}", printable(&script)), status);
    let task = session.tasks.start().with_progress(progress);
    task.run(move |monitor| {
        let level = LevelRef { analysis: &snapshot.analysis, index };
        let finding = params.finding.as_ref().map(|finding| FindingQuery {
            rule: Some(&finding.rule),
            place: finding.range.map(|range| Place::Text(snapshot.text_range(range))),
        });
        let request = SuggestRequest {
            method: ide::method_named(level, &script, beside.as_deref())?,
            options: &SuggestOptions::read(&params.options)?.with_usual_bounds(),
            regions: regions(&snapshot, level, &params)?,
            finding: finding.unwrap_or_default(),
        };
        let send = |so_far: &Suggestions| {
            let news = SuggestedParams { token: params.token.as_deref(), answer: answer(&snapshot, index, so_far) };
            snapshot.client.notify("levelsmith/suggested", news);
        };
        let observer = SuggestObserver { counts: Some(&counts), on_results: params.token.is_some().then_some(&send) };
        let suggestions = ide::suggest(level, request, snapshot.normal_limits(monitor)?, observer)?;
        Ok(Some(Run { snapshot, level: index, suggestions }))
    })
    .await
}
