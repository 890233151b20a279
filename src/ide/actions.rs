//! What can be done to the text at the cursor: fixes, changes of shape, and suggestions.

use std::sync::Arc;

use super::LevelRef;
use super::design::intent_edits;
use super::edit::reshape;
use super::fixes::{automatic_edits, offered_fixes};
use super::pin_par::pin_par;
use crate::base::{Finding, Pos, Refusal, Reshape, TextEdit, TextRange};
use crate::search::Monitor;
use crate::workspace::Analysis;

pub struct CodeActionRequest<'a> {
    /// The selection, or the cursor.
    pub range: TextRange,
    pub kinds: &'a [CodeActionKind],
    /// Whether the user asked. A client also asks whenever the cursor moves, which must not set off a search.
    pub is_invoked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeActionKind {
    QuickFix,
    Rewrite,
    /// Every fix that needs no review, at once.
    FixAll,
}

pub struct CodeAction<'a> {
    pub title: String,
    pub kind: CodeActionKind,
    pub effect: CodeActionEffect,
    /// The finding that it removes.
    pub finding: Option<&'a Finding>,
    pub is_preferred: bool,
}

pub enum CodeActionEffect {
    Edits(Vec<TextEdit>),
    /// Runs the transformer on the selected cells of the level with this index.
    Suggest(usize),
    /// It cannot be done here, and is listed only to say why.
    Disabled(Refusal),
}

impl CodeAction<'_> {
    fn new(title: impl Into<String>, kind: CodeActionKind, effect: CodeActionEffect) -> Self {
        Self { title: title.into(), kind, effect, finding: None, is_preferred: false }
    }
}

/// Cancelling the monitor ends the search for fixes, and leaves those that need none.
pub fn code_actions<'a>(
    analysis: &'a Analysis,
    request: &CodeActionRequest<'_>,
    monitor: &Arc<Monitor>,
) -> Vec<CodeAction<'a>> {
    let CodeActionRequest { range, kinds, is_invoked } = *request;
    let mut actions = Vec::new();
    if kinds.contains(&CodeActionKind::QuickFix) {
        actions.extend(offered_fixes(analysis, range, is_invoked, monitor).into_iter().map(|offered| CodeAction {
            finding: Some(offered.finding),
            is_preferred: offered.is_best,
            ..CodeAction::new(offered.fix.title, CodeActionKind::QuickFix, CodeActionEffect::Edits(offered.fix.edits))
        }));
    }
    if kinds.contains(&CodeActionKind::Rewrite)
        && let Some(level) = LevelRef::at(analysis, range.start)
        && level.grid().size().is_some()
        && let Some(cell) = level.grid().cell_at(range.start)
    {
        let reshapes = reshapes(level, cell);
        // A list that is all greyed out would only bury the fixes.
        if actions.is_empty() || reshapes.iter().any(|action| matches!(action.effect, CodeActionEffect::Edits(_))) {
            actions.extend(reshapes);
        }
        if !range.is_empty() && level.mutator().is_ok() {
            actions.push(CodeAction::new(
                "Suggest within the selection…",
                CodeActionKind::Rewrite,
                CodeActionEffect::Suggest(level.index),
            ));
        }
    }
    if kinds.contains(&CodeActionKind::Rewrite)
        && let Some(edits) = LevelRef::at(analysis, range.start).map(intent_edits).filter(|edits| !edits.is_empty())
    {
        actions.push(CodeAction::new(
            "State what this level needs",
            CodeActionKind::Rewrite,
            CodeActionEffect::Edits(edits),
        ));
    }
    if kinds.contains(&CodeActionKind::Rewrite)
        && analysis.document.level_count() > 1
        && LevelRef::at(analysis, range.start).is_some()
    {
        let edits = pin_par(analysis).edits;
        if !edits.is_empty() {
            let effect = CodeActionEffect::Edits(edits);
            actions.push(CodeAction::new("Set par for every level", CodeActionKind::Rewrite, effect));
        }
    }
    if kinds.contains(&CodeActionKind::FixAll) {
        let edits = automatic_edits(analysis, monitor);
        if !edits.is_empty() {
            actions.push(CodeAction::new(
                "Update par and solution",
                CodeActionKind::FixAll,
                CodeActionEffect::Edits(edits),
            ));
        }
    }
    actions
}

fn reshapes(level: LevelRef<'_>, cell: Pos) -> [CodeAction<'static>; 11] {
    Reshape::around(cell).map(|(title, change)| {
        let effect = reshape(level, change).map_or_else(CodeActionEffect::Disabled, CodeActionEffect::Edits);
        CodeAction::new(title, CodeActionKind::Rewrite, effect)
    })
}
