//! Writes what a level is proven to need and avoid into its text, so that it is checked from then on.

use std::sync::Arc;

use super::LevelRef;
use crate::base::TextEdit;
use crate::model::{Check, ClaimKind, Design, Level, Role, Use};
use crate::search::{Limits, Monitor};
use crate::workspace::{Study, Tier, Topic};

/// The edits that state all that a solved level is proven to need, and each mechanic that it offers but that no shortest
/// solution uses. What it says already stays, unless that is false. Empty if there is nothing to change.
///
/// With a monitor, a short search stands in for any analysis that is still to come.
pub fn pin_intent(level: LevelRef<'_>, monitor: Option<&Arc<Monitor>>) -> Vec<TextEdit> {
    let design = monitor.and_then(|monitor| completed(level, monitor)).unwrap_or_else(|| level.design().clone());
    if level.solution().is_none() || design.roles.is_none() {
        return Vec::new();
    }
    let claims = ClaimKind::ALL.map(|kind| (kind, true_names(level, &design, kind)));
    let edits: Vec<_> = claims.iter().flat_map(|(kind, names)| level.claim_edits(*kind, names)).collect();
    if edits.is_empty() {
        return edits;
    }
    let reads_back = |changed: &dyn Level| {
        let written = |kind| changed.claims().iter().filter(move |claim| claim.kind == kind);
        let has_claims = claims.iter().all(|(kind, names)| written(*kind).map(|claim| &claim.name.value).eq(names));
        has_claims && changed.key() == level.key()
    };
    let after = level.analysis.document_after(&edits);
    if after.is_some_and(|after| after.levels().nth(level.index).is_some_and(reads_back)) { edits } else { Vec::new() }
}

/// A level's design, with the parts that are missing worked out on the short budget.
fn completed(level: LevelRef<'_>, monitor: &Arc<Monitor>) -> Option<Design> {
    let (puzzle, outcome) = (level.puzzle()?, level.analysis.context.outcomes[level.index].clone()?);
    let limits = Limits { monitor: monitor.clone(), ..level.analysis.study_limits(Tier::Short)? };
    let mut design = level.design().clone();
    for (topic, is_known) in [(Topic::Roles, design.roles.is_some()), (Topic::Layout, design.layout.is_some())] {
        if !is_known && outcome.solution().is_some() {
            let mechanics = level.analysis.document.mechanics().into();
            Study::Level(topic, puzzle.clone(), outcome.clone(), mechanics).run(&limits).add_to(&mut design);
        }
    }
    Some(design)
}

/// The names that a level can claim under one key: those that it does already, then mechanics, and then objects.
fn true_names(level: LevelRef<'_>, design: &Design, kind: ClaimKind) -> Vec<String> {
    let is_same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    let mechanics = level.analysis.document.mechanics();
    let is_broken =
        |index: usize| matches!(design.checks.as_ref().map(|checks| &checks[index]), Some(Check::Broken(_)));
    let stated = level.claims().iter().enumerate().filter(|&(index, claim)| claim.kind == kind && !is_broken(index));
    let mut names: Vec<_> = stated.map(|(_, claim)| claim.name.value.clone()).collect();

    let is_true = |role: &Role| match kind {
        ClaimKind::Needs => role.usage == Use::Needed,
        ClaimKind::Avoids => role.is_avoided && role.usage != Use::Never,
    };
    let roles = mechanics.iter().zip(design.roles.iter().flat_map(|roles| &roles.mechanics));
    let mut found: Vec<_> =
        roles.filter(|(_, role)| is_true(role)).map(|(mechanic, _)| mechanic.name.clone()).collect();
    if let (ClaimKind::Needs, Some(layout)) = (kind, &design.layout) {
        let objects = layout.needed_objects.iter().map(|&object| level.object_name(object));
        // A mechanic hides an object of the same name.
        found.extend(objects.filter(|name| !mechanics.iter().any(|mechanic| is_same(&mechanic.name, name))));
    }
    found.retain(|name| !names.iter().any(|stated| is_same(stated, name)));
    names.append(&mut found);
    names
}
