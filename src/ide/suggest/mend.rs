//! Picks the finding that `mend` is to clear, and offers its results as quick fixes.

use std::sync::Arc;

use super::{SuggestObserver, SuggestOptions, SuggestRequest, VerifiedSuggestion, suggest};
use crate::analysis::{INTENT_BROKEN, check_claims, intent_findings};
use crate::base::words::{count, quoted};
use crate::base::{Finding, Fix, Pos, TextRange};
use crate::ide::{Error, LevelRef};
use crate::model::{Check, Claim, ClaimKind, Request, Verdict};
use crate::search::{Limits, Monitor};
use crate::transform::{Method, Preset};
use crate::workspace::Tier;

/// What one request for quick fixes may spend on all its findings together, since a menu waits for it.
const CANDIDATES_FOR_A_MENU: usize = 12_000;
const SECONDS_FOR_A_MENU: f64 = 5.0;

/// Which finding is meant. What is left out matches any.
#[derive(Clone, Copy, Default)]
pub struct FindingQuery<'a> {
    pub rule: Option<&'a str>,
    pub place: Option<Place>,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// One of the cells that the finding is about.
    Cell(Pos),
    /// Where the finding is reported.
    Text(TextRange),
}

impl FindingQuery<'_> {
    fn matches(self, finding: &Finding) -> bool {
        let is_there = |place| match place {
            Place::Cell(pos) => finding.cells.contains(&pos),
            Place::Text(range) => finding.range.start == range.start,
        };
        self.rule.is_none_or(|rule| rule.eq_ignore_ascii_case(finding.lint.id)) && self.place.is_none_or(is_there)
    }
}

/// The finding to clear, which is the gravest that matches, and the claims that a result must meet. `asked` are the
/// claims that the request adds. One that the level states and breaks is left out, unless it is what is to be mended.
pub(super) fn aim(
    level: LevelRef<'_>,
    asked: Vec<Claim>,
    query: FindingQuery<'_>,
    limits: &Limits,
    report: &dyn Fn(Finding) -> Option<Finding>,
) -> Result<(Finding, Vec<Claim>), Error> {
    let puzzle = level.playable()?;
    let settled = level.outcome().filter(|outcome| outcome.is_settled).cloned();
    let outcome = settled.unwrap_or_else(|| puzzle.solve(&Request::review(limits.clone())));
    let stated = level.claims();
    let checks = check_claims(&*puzzle, stated, limits);
    let mut findings = intent_findings(&asked, &check_claims(&*puzzle, &asked, limits));
    findings.extend(intent_findings(stated, &checks));
    findings.extend(level.solver_findings(&outcome, None));
    let findings = findings.into_iter().filter_map(report).filter(|finding| query.matches(finding));
    let (mendable, others): (Vec<_>, Vec<_>) = findings.partition(|finding| level.can_mend(finding.lint));
    let Some(finding) = mendable.into_iter().min_by_key(|finding| finding.severity) else {
        let obstacle = match (query.rule, others.first(), query.place) {
            (Some(_), Some(other), _) => format!("no change of cells clears {}", other.lint.id),
            (Some(rule), None, Some(Place::Cell(pos))) => format!("it has no finding {} at {pos}", quoted(rule)),
            (Some(rule), None, _) => format!("it has no finding {} that a change of cells can clear", quoted(rule)),
            (None, ..) => no_finding(&outcome.verdict),
        };
        return Err(Preset::Mend.refusal(&obstacle).into());
    };
    let is_target =
        |claim: &Claim| finding.lint == &INTENT_BROKEN && (query.place.is_none() || claim.name.range == finding.range);
    let kept = stated.iter().zip(&checks).filter(|(claim, check)| **check == Check::Holds || is_target(claim));
    let claims = kept.map(|(claim, _)| claim.clone()).chain(asked).collect();
    Ok((finding, claims))
}

/// Why there is nothing to mend in a level that has some verdict.
pub(super) fn no_finding(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Unknown { reason, .. } => format!("it is not known whether it can be won, since {reason}"),
        _ => "it has no finding that a change of cells can clear".to_owned(),
    }
}

/// The quick fixes that change a level's cells. `findings` is how many findings the request searches for.
pub fn mend_fixes(level: LevelRef<'_>, finding: &Finding, findings: usize, monitor: &Arc<Monitor>) -> Vec<Fix> {
    let Some(limits) = level.analysis.limits(Tier::Normal) else { return Vec::new() };
    let options = SuggestOptions {
        seed: Some(0),
        candidates: Some(CANDIDATES_FOR_A_MENU / findings),
        seconds: Some(SECONDS_FOR_A_MENU / findings as f64),
        ..SuggestOptions::default()
    };
    let request = SuggestRequest {
        method: Method::Preset(Preset::Mend),
        options: &options,
        regions: Vec::new(),
        finding: FindingQuery { rule: Some(finding.lint.id), place: Some(Place::Text(finding.range)) },
    };
    // A refusal leaves the menu without these fixes. The action that runs `mend` at length says why.
    let found = suggest(level, request, Limits { monitor: monitor.clone(), ..limits }, SuggestObserver::default());
    let fix = |result: VerifiedSuggestion| Fix::new(fix_title(level, finding, &result), result.edits);
    found.into_iter().flat_map(|found| found.verified).map(fix).collect()
}

fn fix_title(level: LevelRef<'_>, finding: &Finding, result: &VerifiedSuggestion) -> String {
    let facts = &result.facts;
    let claim = level.claims().iter().find(|claim| claim.name.range == finding.range);
    let length = format!("{}{}", if facts.optimal { "" } else { "at most " }, facts.length);
    let is_about_length = level.solution().is_none() || finding.detail.contains_key("par");
    let effect = match claim {
        Some(Claim { kind: ClaimKind::Needs, name, .. }) => format!("every win now uses {}", quoted(&name.value)),
        Some(Claim { kind: ClaimKind::Avoids, name, .. }) => {
            format!("no shortest solution now uses {}", quoted(&name.value))
        }
        None if is_about_length && facts.changes > 1 && !result.brings_a_warning() => {
            return format!("{}: solved in {length}, with no new warning", facts.description);
        }
        None if is_about_length => format!("solvable in {length}"),
        None => format!("clears {}, and is solved in {length}", finding.lint.id),
    };
    match result.new_findings() {
        0 => format!("{}: {effect}", facts.description),
        new => format!("{}, with {}: {effect}", facts.description, count(new, "new finding")),
    }
}
