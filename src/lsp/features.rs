//! Hover, lenses and code actions.

use std::sync::Arc;

use tower_lsp_server::ls_types::{
    CodeAction, CodeActionDisabled, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionTriggerKind,
    CodeLens, Command, Hover, HoverContents, Position, Range,
};

use super::capabilities::FIX_ALL;
use super::ext::{FindingRef, LensData, Subject};
use super::snapshot::Snapshot;
use super::{commands, to_proto};
use crate::ide::{self, Action, CodeActionEffect, CodeActionRequest, Lens};
use crate::search::Monitor;
use crate::transform::Preset;

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let analysis = &snapshot.analysis;
    let (range, markup) = analysis.document.hover(snapshot.offset(position), &snapshot.context())?;
    let contents = HoverContents::Markup(to_proto::markup(markup, snapshot.client.capabilities.markdown_hover));
    Some(Hover { contents, range: Some(snapshot.range(range)) })
}

pub fn lenses(snapshot: &Snapshot) -> Vec<CodeLens> {
    let lens = |Lens { range, title, tooltip, action }| {
        let command = match action {
            Some((action, level)) => commands::command(snapshot, title, action, level, None),
            // Clients show a command without a name as plain text.
            None => Command::new(title, String::new(), None),
        };
        CodeLens {
            range: snapshot.range(range),
            command: Some(command),
            data: tooltip.map(|tooltip| serde_json::json!(LensData { tooltip })),
        }
    };
    ide::lenses(&snapshot.analysis, &snapshot.asked).into_iter().map(lens).collect()
}

pub fn actions(snapshot: &Snapshot, params: &CodeActionParams, monitor: &Arc<Monitor>) -> Vec<CodeActionOrCommand> {
    let is_wanted = |kind: &ide::CodeActionKind| {
        let name = format!("{}.", action_kind(*kind).as_str());
        let covers = |prefix: &CodeActionKind| name.starts_with(&format!("{}.", prefix.as_str()));
        params.context.only.as_ref().is_none_or(|prefixes| prefixes.iter().any(covers))
    };
    let all = [ide::CodeActionKind::QuickFix, ide::CodeActionKind::Rewrite, ide::CodeActionKind::FixAll];
    let request = CodeActionRequest {
        range: snapshot.text_range(params.range),
        kinds: &Vec::from_iter(all.into_iter().filter(is_wanted)),
        is_invoked: params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC),
    };
    let actions = ide::code_actions(&snapshot.analysis, &request, monitor);
    actions
        .into_iter()
        .filter_map(|action| code_action(snapshot, action, params.range))
        .map(CodeActionOrCommand::CodeAction)
        .collect()
}

fn action_kind(kind: ide::CodeActionKind) -> CodeActionKind {
    match kind {
        ide::CodeActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ide::CodeActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
        ide::CodeActionKind::FixAll => FIX_ALL,
    }
}

/// Absent for a disabled action, if the client cannot show one.
fn code_action(snapshot: &Snapshot, action: ide::CodeAction<'_>, selection: Range) -> Option<CodeAction> {
    let diagnostic =
        |finding| to_proto::diagnostic(&snapshot.client, snapshot.analysis.source(), &snapshot.uri, finding);
    let mut result = CodeAction {
        title: action.title.clone(),
        kind: Some(action_kind(action.kind)),
        diagnostics: action.finding.map(|finding| vec![diagnostic(finding)]),
        is_preferred: action.is_preferred.then_some(true),
        ..CodeAction::default()
    };
    match action.effect {
        CodeActionEffect::Edits(edits) => result.edit = Some(to_proto::edit(snapshot, &edits)),
        CodeActionEffect::Suggest(level) => {
            let subject = action.finding.map_or(Subject::Selection { range: selection }, |finding| {
                let finding =
                    FindingRef { rule: finding.lint.id.to_owned(), range: Some(snapshot.range(finding.range)) };
                Subject::Finding { script: Preset::Mend.name(), finding }
            });
            result.command = Some(commands::command(snapshot, action.title, Action::Suggest, level, Some(subject)));
        }
        CodeActionEffect::Disabled(reason) if snapshot.client.capabilities.disabled_actions => {
            result.disabled = Some(CodeActionDisabled { reason: reason.to_string() });
        }
        CodeActionEffect::Disabled(_) => return None,
    }
    Some(result)
}
