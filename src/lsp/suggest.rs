//! The transformer in an editor: a request for clients that show results themselves, and a dialogue for the rest.

use std::sync::{Arc, Mutex};

use tokio::time::Instant;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType};

use super::edit_queue;
use super::ext::{SuggestParams, SuggestResult, SuggestedLevel, Target};
use super::progress::Progress;
use super::server::{Session, off_thread};
use super::snapshot::Snapshot;
use super::to_proto::{self, refusal};
use super::uris::path_of;
use crate::base::words::{list, printable};
use crate::ide::{self, LevelRef, Picture, Point, SuggestRequest, Suggestions, VerifiedSuggestion};
use crate::transform::Counts;

const CHANGED: &str = "the text has changed since, so no suggestion was applied";

/// A finished run, with the version of the file and the index of the level that it was on.
struct Run {
    snapshot: Snapshot,
    level: usize,
    suggestions: Suggestions,
}

pub async fn request(session: &Session, params: SuggestParams) -> Result<Option<SuggestResult>> {
    let Some(Run { snapshot, level, suggestions }) = run(session, params).await? else { return Ok(None) };
    let report = suggestions.report(|suggestion| SuggestedLevel {
        facts: suggestion.facts.clone(),
        picture: Picture::new(snapshot.analysis.document.level(level).grid(), &suggestion.board),
        title: suggestion.title(),
        changed: suggestion.changed.iter().copied().map(Point::from).collect(),
        edit: to_proto::edit(&snapshot, &suggestion.edits),
    });
    Ok(Some(SuggestResult { version: snapshot.version, summary: suggestions.generated.to_string(), report }))
}

/// Asks which script to run, runs it, asks which result to take, and applies that.
pub async fn dialogue(session: &Session, mut params: SuggestParams) -> Result<()> {
    let no_level = || refusal("this file holds no level");
    if !session.client.capabilities.apply_edit {
        return Err(refusal("This editor takes no edits from a server. Run `levelsmith transform` in a terminal."));
    }
    if params.script.is_none() {
        let (snapshot, beside) = snapshot_and_rules(session, &params).await?.ok_or_else(no_level)?;
        let level = selected_level(&snapshot, &params)?;
        let document = snapshot.analysis.document.clone();
        let question = LevelRef { analysis: &snapshot.analysis, index: level }.named("What shall I suggest?");
        let scripts = off_thread(move || {
            ide::scripts(LevelRef { analysis: &snapshot.analysis, index: level }, beside.as_deref())
        });
        let scripts = scripts.await?.map_err(to_proto::error)?;
        let titles = scripts.iter().map(|script| format!("{}: {}", script.name, script.purpose));
        let Some(chosen) = ask(session, question, titles.collect()).await? else {
            return Ok(());
        };
        params.script = Some(scripts[chosen].name.to_owned());
        // The user may have edited the file, or moved on to another level, while the question was open.
        let now = session.checker.snapshot(path_of(&params.target.uri)).await?.ok_or_else(no_level)?;
        let is_same_text = now.analysis.source().text() == document.source().text();
        let index = ide::level_after_edit(&*document, level, &*now.analysis.document);
        let index = index.filter(|_| is_same_text || params.range.is_none());
        params.target = Target::level(params.target.uri, index.ok_or_else(|| refusal(CHANGED))?);
    }
    let Run { snapshot, level, suggestions: Suggestions { generated, verified, .. } } =
        run(session, params).await?.ok_or_else(no_level)?;
    let level = LevelRef { analysis: &snapshot.analysis, index: level };
    if verified.is_empty() {
        session.client.rpc.show_message(MessageType::INFO, level.named(&generated.to_string())).await;
        return Ok(());
    }
    let title = |(suggestion, number): (&VerifiedSuggestion, usize)| match suggestion.changed.as_slice() {
        few @ ([_] | [_, _]) => format!("{number}. {} at {}", suggestion.title(), list(few, "and")),
        _ => format!("{number}. {}", suggestion.title()),
    };
    let question = level.named(&format!("Apply a suggestion? {generated}"));
    let Some(chosen) = ask(session, question, verified.iter().zip(1..).map(title).collect()).await? else {
        return Ok(());
    };
    let make = |now: &Snapshot| {
        if now.analysis.source().text() == snapshot.analysis.source().text() {
            Ok(verified[chosen].edits.clone())
        } else {
            Err(refusal(CHANGED))
        }
    };
    edit_queue::apply(session, &snapshot.analysis.source().path, Instant::now(), make).await?;
    Ok(())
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
    let position = params.target.position.or(params.range.map(|range| range.start));
    Ok(snapshot.level(&Target { position, ..params.target.clone() }).map_err(to_proto::error)?.index)
}

/// Cancelling the request ends the search. Cancelling its progress keeps the best so far.
async fn run(session: &Session, params: SuggestParams) -> Result<Option<Run>> {
    let Some((snapshot, beside)) = snapshot_and_rules(session, &params).await? else { return Ok(None) };
    let level = selected_level(&snapshot, &params)?;
    let script = params.script.ok_or_else(|| refusal("`script` is missing"))?;
    let counts = Arc::new(Mutex::new(Counts::default()));
    let shown = counts.clone();
    let status = move || shown.lock().map(|counts| counts.to_string()).unwrap_or_default();
    let progress = Progress::start(&session.client, format!("Suggesting: {}", printable(&script)), status);
    let task = session.tasks.start().with_progress(progress);
    task.run(move |monitor| {
        let request = SuggestRequest {
            script: &script,
            rules_beside: beside.as_deref(),
            selection: params.range.map(|range| snapshot.text_range(range)),
            seed: params.seed,
            candidates: params.candidates,
            seconds: params.seconds,
        };
        let limits = snapshot.normal_limits(monitor)?;
        let suggestions =
            ide::suggest(LevelRef { analysis: &snapshot.analysis, index: level }, &request, limits, &counts)?;
        Ok(Some(Run { snapshot, level, suggestions }))
    })
    .await
}
