//! The commands behind the lenses. They edit through the client, so they need no code in it.

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::time::Instant;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Command, ExecuteCommandParams, MessageType};

use super::checker::{Checker, Message, SolveEnd};
use super::ext::{CommandArgument, Subject, Target};
use super::server::Session;
use super::snapshot::Snapshot;
use super::to_proto::{REQUEST_FAILED, refusal};
use super::uris::path_of;
use super::{edit_queue, suggest};
use crate::ide::{self, Action, LevelRef};
use crate::model::SolutionFields;

pub const COMMANDS: &[(&str, Action)] = &[
    ("levelsmith.showSolution", Action::ShowSolution),
    ("levelsmith.solve", Action::Solve),
    ("levelsmith.insertSolution", Action::Write(SolutionFields::Solution)),
    ("levelsmith.setPar", Action::Write(SolutionFields::Par)),
    ("levelsmith.updateParAndSolution", Action::Write(SolutionFields::ParAndSolution)),
    ("levelsmith.suggest", Action::Suggest),
];

/// The command that does an action to the level with some index.
pub fn command(snapshot: &Snapshot, title: String, action: Action, level: usize, subject: Option<Subject>) -> Command {
    let id = COMMANDS.iter().find(|(_, known)| *known == action).map_or("", |(id, _)| id);
    let target = Target::level(snapshot.uri.clone(), level);
    Command::new(title, id.to_owned(), Some(vec![json!(CommandArgument { target, subject })]))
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

/// Does an action to a level, after a deep search if it needs one. Returns what to tell the user, if anything.
async fn act(session: &Session, target: &Target, action: Action) -> Result<Option<String>> {
    let (path, asked_at) = (path_of(&target.uri), Instant::now());
    let no_level = || refusal("This file holds no level.");
    // The target belongs to the text as it is now, so it is looked up before anything that takes time.
    let asked = session.checker.snapshot(path.clone()).await?.ok_or_else(no_level)?;
    let asked = asked.level(target).map_err(|_| refusal("There is no level here."))?;
    let mut snapshot = session.checker.compiled_snapshot(path.clone()).await?.ok_or_else(no_level)?;
    let level = same_level(asked, &snapshot, None)?;
    let key =
        level.key().ok_or_else(|| refusal(level.named("This level cannot be solved until its errors are mended.")))?;
    if ide::needs_search(level, action) {
        if solve(&session.checker, target, key).await == Some(SolveEnd::Cancelled) {
            return Ok(Some(level.named("The search was cancelled.")));
        }
        snapshot = session.checker.compiled_snapshot(path.clone()).await?.ok_or_else(no_level)?;
    }
    let level = same_level(asked, &snapshot, Some(key))?;
    let Some(outcome) = level.outcome() else {
        return Ok(Some(level.named(if level.is_pending() { "Still solving." } else { "The search was cancelled." })));
    };
    let Action::Write(fields) = action else { return Ok(Some(level.named(&ide::describe_verdict(outcome)))) };
    let make = |snapshot: &Snapshot| {
        let level = same_level(asked, snapshot, Some(key))?;
        let edits =
            ide::solution_edits(level, outcome, fields).map_err(|error| refusal(level.named(&error.to_string())))?;
        if !edits.is_empty() && !session.client.capabilities.apply_edit {
            let verdict = level.named(&ide::describe_verdict(outcome));
            return Err(refusal(format!(
                "This editor takes no edits from a server, so nothing was written. {verdict}"
            )));
        }
        Ok(edits)
    };
    let was_written = edit_queue::apply(session, &path, asked_at, make).await?;
    Ok((!was_written).then(|| level.named("That is up to date already.")))
}

/// Finds a level again in a later version of its file. With a key, it must also play as it did.
fn same_level<'a>(asked: LevelRef<'_>, later: &'a Snapshot, key: Option<u128>) -> Result<LevelRef<'a>> {
    let index = ide::level_after_edit(&*asked.analysis.document, asked.index, &*later.analysis.document);
    let level = index.map(|index| LevelRef { analysis: &later.analysis, index });
    let level = level.filter(|level| key.is_none() || level.key() == key);
    level.ok_or_else(|| refusal(asked.named("The level changed while it was being solved.")))
}

/// Waits for a deep search. Absent if the level changed first. Dropping this future, as a cancelled request does, stops
/// the search.
async fn solve(checker: &Checker, target: &Target, key: u128) -> Option<SolveEnd> {
    struct Waiting<'a>(&'a Checker, oneshot::Receiver<SolveEnd>);
    impl Drop for Waiting<'_> {
        fn drop(&mut self) {
            self.1.close();
            self.0.send(Message::Abandoned);
        }
    }
    let (done, finished) = oneshot::channel();
    checker.send(Message::Solve { path: path_of(&target.uri), key, done });
    (&mut Waiting(checker, finished).1).await.ok()
}
