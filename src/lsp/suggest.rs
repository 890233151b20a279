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
use crate::transform::{Brief, Counts, Harvest, Region, hunt};
use crate::workspace::Proposal;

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
    harvest: Harvest,
    proposals: Vec<Proposal>,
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
    let Some(Outcome { snapshot, harvest, proposals, elapsed }) = run(session, params).await? else { return Ok(None) };
    let result = |proposal: &Proposal| {
        let mut result = with_board(proposal.to_json(), &snapshot, &proposal.board);
        result["title"] = proposal.title().into();
        result["changed"] = proposal.changed.iter().copied().map(point).collect();
        result["edit"] = json!(to_proto::edit(&snapshot, &proposal.edits));
        result
    };
    let mut answer = harvest.to_json(elapsed, proposals.iter().map(result));
    (answer["version"], answer["summary"]) = (snapshot.version.into(), harvest.to_string().into());
    Ok(Some(answer))
}

pub async fn dialogue(session: &Session, mut params: SuggestParams) -> Result<()> {
    let (client, path) = (&session.peer.client, path_of(&params.target.uri));
    if params.script.is_none() {
        let snapshot =
            session.checker.snapshot(path.clone()).await?.ok_or_else(|| refusal("this file holds no level"))?;
        let (level, beside) = (params.level(&snapshot)?, session.checker.rules_beside(path).await?);
        snapshot.analysis.document.studio(level).map_err(refusal)?;
        let scripts = snapshot.analysis.scripts(level, beside.as_deref());
        let titles = scripts.iter().map(|(name, purpose)| format!("{name}: {purpose}"));
        let Some(chosen) = ask(session, "What shall I suggest?".to_owned(), titles.collect()).await? else {
            return Ok(());
        };
        params.script = Some(scripts[chosen].0.to_owned());
    }
    let Outcome { snapshot, harvest, proposals, .. } =
        run(session, params).await?.ok_or_else(|| refusal("this file holds no level"))?;
    if proposals.is_empty() {
        client.show_message(MessageType::INFO, harvest.to_string()).await;
        return Ok(());
    }
    let title = |(proposal, number): (&Proposal, usize)| match proposal.changed.as_slice() {
        few @ ([_] | [_, _]) => format!("{number}. {} at {}", proposal.title(), list(few, "and")),
        _ => format!("{number}. {}", proposal.title()),
    };
    let question = format!("Apply a suggestion? {harvest}");
    let Some(chosen) = ask(session, question, proposals.iter().zip(1..).map(title).collect()).await? else {
        return Ok(());
    };
    // Not every client checks an edit's version.
    let is_current = session.peer.documents.version(&snapshot.analysis.source().path) == Some(snapshot.version);
    if is_current && client.apply_edit(to_proto::edit(&snapshot, &proposals[chosen].edits)).await?.applied {
        Ok(())
    } else {
        Err(refusal("the text has changed since, so the suggestion was not applied"))
    }
}

async fn ask(session: &Session, question: String, titles: Vec<String>) -> Result<Option<usize>> {
    let items = titles.iter().map(|title| MessageActionItem { title: title.clone(), properties: Default::default() });
    let answer = session.peer.client.show_message_request(MessageType::INFO, question, Some(items.collect())).await;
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
    let (mut errand, counts) = (session.errand(&snapshot)?, Arc::new(Mutex::new(Counts::default())));
    let (limits, shown) = (errand.limits(), counts.clone());
    let status = move || shown.lock().map(|counts| counts.to_string()).unwrap_or_default();
    errand.show(Progress::start(&session.peer, format!("Suggesting: {}", printable(&script)), status));
    let work = move || {
        let (analysis, started) = (&snapshot.analysis, Instant::now());
        let studio = analysis.document.studio(level)?;
        let mut brief = analysis.brief(&*studio, &script, beside.as_deref(), limits)?;
        let selection = params.range.map(|range| region(&snapshot, level, range)).transpose()?.flatten();
        brief.region = selection.map_or(brief.region, |selection| selection.within(brief.region));
        (brief.seed, brief.limits.deadline) = (params.seed.unwrap_or_else(|| fastrand::u64(..)), deadline);
        brief.candidates =
            params.candidates.unwrap_or(if params.seconds.is_some() { usize::MAX } else { Brief::CANDIDATES });
        let harvest = hunt(&*studio, &brief, &counts)?;
        let proposals = harvest.results.iter().map(|suggestion| analysis.proposal(level, &*studio, suggestion));
        let proposals = proposals.collect::<std::result::Result<_, _>>()?;
        drop(studio);
        Ok(Outcome { snapshot, harvest, proposals, elapsed: started.elapsed() })
    };
    errand.run(work).await.map(Some)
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
