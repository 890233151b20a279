//! What can be done to the text at the cursor: fixes, changes of shape, and suggestions.

use std::sync::Arc;

use super::LevelRef;
use super::edit::{arrange, reshape, set_locks};
use super::fixes::{OfferedFix, Remedy, automatic_edits, offered_fixes};
use super::pin_intent::pin_intent;
use super::pin_par::pin_par;
use super::suggest::selected_cells;
use crate::base::{Finding, Pos, Refusal, Reshape, TextEdit, TextRange};
use crate::model::Arrangement;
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
    /// Runs the transformer on the level with this index: to mend the action's finding, or else on the selected cells.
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
        actions.extend(offered_fixes(analysis, range, is_invoked, monitor).into_iter().map(|offered| {
            let OfferedFix { finding, remedy, is_best } = offered;
            let (title, effect) = match remedy {
                Remedy::Fix(fix) => (fix.title, CodeActionEffect::Edits(fix.edits)),
                Remedy::Mend(level) => (format!("Mend {}…", finding.lint.id), CodeActionEffect::Suggest(level)),
            };
            let action = CodeAction::new(title, CodeActionKind::QuickFix, effect);
            CodeAction { finding: Some(finding), is_preferred: is_best, ..action }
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
            actions.extend(locks(level, range));
        }
    }
    if kinds.contains(&CodeActionKind::Rewrite)
        && let Some(level) = LevelRef::at(analysis, range.start)
    {
        actions.extend(pins(level, range.start, is_invoked.then_some(monitor)));
        actions.extend(arrangements(level));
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

/// The actions that write down what is true now, so that a change to it is noticed. With a monitor, they may search.
fn pins(level: LevelRef<'_>, offset: usize, monitor: Option<&Arc<Monitor>>) -> Vec<CodeAction<'static>> {
    // An ice level is its whole file, and an action on every line of that would be noise.
    let mut places = level.claims().iter().map(|claim| claim.name.range).chain(level.lens_range());
    let is_at_design = level.grid().cell_at(offset).is_some() || places.any(|place| place.touches(offset));
    let intent = if is_at_design { pin_intent(level, monitor) } else { Vec::new() };
    let par = if level.analysis.document.level_count() > 1 { pin_par(level.analysis).edits } else { Vec::new() };
    let pins = [("State what this level needs", intent), ("Set par for every level", par)];
    let pins = pins.into_iter().filter(|(_, edits)| !edits.is_empty());
    pins.map(|(title, edits)| CodeAction::new(title, CodeActionKind::Rewrite, CodeActionEffect::Edits(edits))).collect()
}

/// The actions that lock and unlock the selected cells, where they would change something.
fn locks(level: LevelRef<'_>, selection: TextRange) -> Vec<CodeAction<'static>> {
    let Ok([first, last]) = selected_cells(level, selection) else { return Vec::new() };
    let cells = Vec::from_iter(first.rectangle_to(last));
    let action = |(title, is_locked)| {
        let edits = set_locks(level, &cells, is_locked).ok().filter(|edits| !edits.is_empty())?;
        Some(CodeAction::new(title, CodeActionKind::Rewrite, CodeActionEffect::Edits(edits)))
    };
    [("Lock the selected cells", true), ("Unlock the selected cells", false)].into_iter().filter_map(action).collect()
}

fn reshapes(level: LevelRef<'_>, cell: Pos) -> [CodeAction<'static>; 11] {
    Reshape::around(cell).map(|(title, change)| {
        let effect = reshape(level, change).map_or_else(CodeActionEffect::Disabled, CodeActionEffect::Edits);
        CodeAction::new(title, CodeActionKind::Rewrite, effect)
    })
}

/// The changes to the list of levels that can be made at a level.
fn arrangements(level: LevelRef<'_>) -> Vec<CodeAction<'static>> {
    let document = &level.analysis.document;
    if !document.can_arrange() {
        return Vec::new();
    }
    let number = level.index + 1;
    let below = Some(level.index + 1).filter(|&index| index < document.level_count());
    let changes = [
        (format!("Add a level after level {number}"), Some(Arrangement::Add)),
        (format!("Duplicate level {number}"), Some(Arrangement::Duplicate)),
        (format!("Move level {number} up"), level.index.checked_sub(1).map(Arrangement::MoveTo)),
        (format!("Move level {number} down"), below.map(Arrangement::MoveTo)),
        (format!("Remove level {number}"), (document.level_count() > 1).then_some(Arrangement::Remove)),
    ];
    let action = |(title, change): (String, Option<Arrangement>)| {
        let effect = arrange(level, change?).map_or_else(CodeActionEffect::Disabled, CodeActionEffect::Edits);
        Some(CodeAction::new(title, CodeActionKind::Rewrite, effect))
    };
    changes.into_iter().filter_map(action).collect()
}
