//! The commands behind the lenses. They edit through the client, so they need no code in it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Command, ExecuteCommandParams, MessageType, Position, Uri};

use super::checker::{Checker, Message};
use super::server::{REQUEST_FAILED, Session, refusal};
use super::snapshot::Snapshot;
use super::uris::path_of;
use super::{suggest, to_proto};
use crate::model::{Outcome, SolutionFields};
use crate::workspace::Action;

pub const COMMANDS: &[(&str, Action)] = &[
    ("levelsmith.showSolution", Action::ShowSolution),
    ("levelsmith.solve", Action::Solve),
    ("levelsmith.insertSolution", Action::State(SolutionFields::Solution)),
    ("levelsmith.setPar", Action::State(SolutionFields::Par)),
    ("levelsmith.updateParAndSolution", Action::State(SolutionFields::ParAndSolution)),
    ("levelsmith.suggest", Action::Suggest),
];

/// Which level a command or a custom request is about.
#[derive(Clone, Deserialize, Serialize)]
pub struct Target {
    pub uri: Uri,
    /// From 1. It wins over `position`.
    pub level: Option<usize>,
    pub position: Option<Position>,
}

impl Target {
    pub fn level(&self, snapshot: &Snapshot) -> Option<usize> {
        let levels = snapshot.analysis.document.levels().len();
        let level = match (self.level, self.position) {
            (Some(number), _) => number.checked_sub(1)?,
            (None, Some(position)) if levels > 1 => snapshot.analysis.level_near(snapshot.offset(position))?,
            (None, _) => 0,
        };
        (level < levels).then_some(level)
    }
}

/// Without an action, the command is empty, which clients show as plain text.
pub fn command(snapshot: &Snapshot, title: String, action: Option<(Action, usize)>) -> Command {
    let id =
        COMMANDS.iter().find(|(_, known)| action.is_some_and(|(action, _)| *known == action)).map_or("", |(id, _)| id);
    Command::new(title, id.to_owned(), action.map(|(_, level)| vec![json!({"uri": snapshot.uri, "level": level + 1})]))
}

pub async fn execute(session: &Session, params: ExecuteCommandParams) -> Result<()> {
    let Some(&(id, action)) = COMMANDS.iter().find(|(id, _)| *id == params.command) else {
        return Err(Error::invalid_params(format!("there is no command {}", params.command)));
    };
    let argument = match params.arguments.into_iter().next().unwrap_or_default() {
        Value::String(uri) => json!({"uri": uri}),
        Value::Null => json!(session.recent.lock().ok().as_deref()),
        other => other,
    };
    let misuse = |_| {
        Error::invalid_params(format!(
            "{id} takes one argument, such as {{\"uri\": \"file:///a.ice.yaml\", \"level\": 1}}"
        ))
    };
    let result = match action {
        Action::Suggest => {
            suggest::dialogue(session, serde_json::from_value(argument).map_err(misuse)?).await.map(|()| None)
        }
        _ => act(session, &serde_json::from_value(argument).map_err(misuse)?, action).await,
    };
    let (kind, message) = match result {
        Ok(None) => return Ok(()),
        Ok(Some(news)) => (MessageType::INFO, news),
        Err(error) if error.code == REQUEST_FAILED => (MessageType::WARNING, error.message.into_owned()),
        Err(error) => return Err(error),
    };
    session.client.rpc.show_message(kind, message).await;
    Ok(())
}

/// May give something to tell the user.
async fn act(session: &Session, target: &Target, action: Action) -> Result<Option<String>> {
    let refuse = |reason: &str| Err(refusal(reason));
    let Some(mut snapshot) = session.checker.snapshot(path_of(&target.uri)).await? else {
        return refuse("This file holds no level.");
    };
    let Some(mut level) = target.level(&snapshot) else { return refuse("There is no level here.") };
    let Some(key) = snapshot.analysis.document.levels()[level].key() else {
        return refuse("This level cannot be solved until its errors are mended.");
    };
    let is_known = snapshot.analysis.context.outcome(level).is_some_and(|outcome| {
        outcome.is_settled || (outcome.solution().is_some() && action == Action::State(SolutionFields::Solution))
    });
    if action != Action::ShowSolution && !is_known {
        solve(&session.checker, target, key).await;
        let latest = session.checker.snapshot(path_of(&target.uri)).await?;
        let Some(found) = latest.and_then(|latest| Some((latest.analysis.level_with(key)?, latest))) else {
            return refuse("The level changed while it was being solved.");
        };
        (level, snapshot) = found;
    }
    let Some(outcome) = snapshot.analysis.context.outcome(level) else {
        return Ok(Some("Still solving.".to_owned()));
    };
    let Action::State(stated) = action else { return Ok(Some(report(outcome))) };
    let Some(solution) =
        outcome.solution().filter(|solution| solution.is_shortest || stated == SolutionFields::Solution)
    else {
        return refuse(&format!("Nothing was written: {}", outcome.verdict));
    };
    let edits = snapshot.analysis.document.solution_edits(level, stated, solution);
    if edits.is_empty() {
        return Ok(Some("That is up to date already.".to_owned()));
    }
    let reply = session.client.rpc.apply_edit(to_proto::edit(&snapshot, &edits)).await?;
    if reply.applied { Ok(None) } else { refuse("The editor refused the edit. Try again.") }
}

fn report(outcome: &Outcome) -> String {
    match outcome.solution() {
        Some(solution) => format!("{}: {}", outcome.verdict, solution.moves),
        None => outcome.verdict.to_string(),
    }
}

/// Waits for a deep search. A cancelled request drops this future, which stops the search.
async fn solve(checker: &Checker, target: &Target, key: u128) {
    struct Waiting<'a>(&'a Checker, oneshot::Receiver<()>);
    impl Drop for Waiting<'_> {
        fn drop(&mut self) {
            self.1.close();
            self.0.send(Message::Abandoned);
        }
    }
    let (done, finished) = oneshot::channel();
    checker.send(Message::Solve { path: path_of(&target.uri), key, done });
    // However it ends, the next snapshot tells.
    _ = (&mut Waiting(checker, finished).1).await;
}
