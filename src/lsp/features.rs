//! Hover, lenses and code actions.

use tower_lsp_server::ls_types::{
    CodeAction, CodeActionDisabled, CodeActionKind, CodeActionOrCommand, CodeLens, Hover, HoverContents, Position,
    Range,
};

use super::capabilities::FIX_ALL;
use super::snapshot::Snapshot;
use super::{commands, to_proto};
use crate::base::Reshape;
use crate::search::Limits;
use crate::workspace::{Action, Lens, OfferedFix};

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let analysis = &snapshot.analysis;
    let (range, markup) = analysis.document.hover(snapshot.offset(position), &analysis.context)?;
    let contents = HoverContents::Markup(to_proto::markup(markup, snapshot.client.capabilities.markdown_hover));
    Some(Hover { contents, range: Some(snapshot.range(range)) })
}

pub fn lenses(snapshot: &Snapshot) -> Vec<CodeLens> {
    let lens = |Lens { range, title, action }| CodeLens {
        range: snapshot.range(range),
        command: Some(commands::command(snapshot, title, action)),
        data: None,
    };
    snapshot.analysis.lenses(|key| snapshot.asked.contains(&key)).into_iter().map(lens).collect()
}

pub fn actions(
    snapshot: &Snapshot,
    range: Range,
    only: Option<&[CodeActionKind]>,
    limits: Option<&Limits>,
) -> Vec<CodeActionOrCommand> {
    let is_wanted = |kind: &CodeActionKind| {
        let covers =
            |prefix: &CodeActionKind| format!("{}.", kind.as_str()).starts_with(&format!("{}.", prefix.as_str()));
        only.is_none_or(|prefixes| prefixes.iter().any(covers))
    };
    let analysis = &snapshot.analysis;
    let action = |title: String, kind, edits: &[_]| CodeAction {
        title,
        kind: Some(kind),
        edit: Some(to_proto::edit(snapshot, edits)),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QUICKFIX) {
        let offered_fixes = analysis.offered_fixes(snapshot.text_range(range), limits);
        actions.extend(offered_fixes.into_iter().map(|OfferedFix { finding, fix, is_best }| CodeAction {
            diagnostics: Some(vec![to_proto::diagnostic(&snapshot.client, analysis.source(), &snapshot.uri, finding)]),
            is_preferred: is_best.then_some(true),
            ..action(fix.title, CodeActionKind::QUICKFIX, &fix.edits)
        }));
    }
    let cell = analysis
        .document
        .cell_at(snapshot.offset(range.start))
        .filter(|&(level, _)| analysis.document.grid_size(level).is_some());
    if let Some((level, pos)) = cell.filter(|_| is_wanted(&CodeActionKind::REFACTOR_REWRITE)) {
        let reshapes = Reshape::around(pos).map(|(title, reshape)| (title, analysis.reshape(level, reshape)));
        // A list that is all greyed out would only bury the fixes.
        let is_useful = actions.is_empty() || reshapes.iter().any(|(_, edits)| edits.is_ok());
        actions.extend(reshapes.into_iter().filter(|_| is_useful).filter_map(|(title, edits)| match edits {
            Ok(edits) => Some(action(title, CodeActionKind::REFACTOR_REWRITE, &edits)),
            Err(reason) => snapshot.client.capabilities.disabled_actions.then(|| CodeAction {
                edit: None,
                disabled: Some(CodeActionDisabled { reason }),
                ..action(title, CodeActionKind::REFACTOR_REWRITE, &[])
            }),
        }));
    }
    let selected = cell.filter(|&(level, _)| range.start != range.end && analysis.document.mutator(level).is_ok());
    if let Some((level, _)) = selected.filter(|_| is_wanted(&CodeActionKind::REFACTOR_REWRITE)) {
        let mut command =
            commands::command(snapshot, "Suggest within the selection…".to_owned(), Some((Action::Suggest, level)));
        command.arguments.iter_mut().flatten().for_each(|target| target["range"] = serde_json::json!(range));
        actions.push(CodeAction {
            edit: None,
            command: Some(command.clone()),
            ..action(command.title, CodeActionKind::REFACTOR_REWRITE, &[])
        });
    }
    if is_wanted(&FIX_ALL) {
        let edits = analysis.automatic_edits();
        actions.extend((!edits.is_empty()).then(|| action("Update par and solution".to_owned(), FIX_ALL, &edits)));
    }
    actions.into_iter().map(CodeActionOrCommand::CodeAction).collect()
}
