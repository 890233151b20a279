//! The fixes that are offered. Each is tried on a copy first, and dropped unless it removes its finding.

use std::collections::HashMap;
use std::sync::Arc;

use super::LevelRef;
use super::suggest::mend_fixes;
use crate::base::{Finding, Fix, Lint, TextEdit, TextRange};
use crate::search::Monitor;
use crate::workspace::{Analysis, allow};
use crate::yaml::YAML_SYNTAX;

pub struct OfferedFix<'a> {
    pub finding: &'a Finding,
    pub remedy: Remedy,
    /// Whether it is the first choice for its finding.
    pub is_best: bool,
}

pub enum Remedy {
    Fix(Fix),
    /// A longer search for a change of cells, in the level with this index.
    Mend(usize),
}

/// Trying a fix costs an analysis, so a wide selection gets fixes for its first findings only.
const MOST_FINDINGS: usize = 12;

/// The fixes of the findings that are in a range or point to it, with those that silence a finding last.
///
/// `may_search` adds the fixes that take a search to find. Cancelling the monitor ends that early.
pub fn offered_fixes<'a>(
    analysis: &'a Analysis,
    range: TextRange,
    may_search: bool,
    monitor: &Arc<Monitor>,
) -> Vec<OfferedFix<'a>> {
    let is_near = |finding: &&Finding| {
        let mut related = finding.related.iter().filter(|related| related.source.is_none());
        finding.range.meets(range) || related.any(|related| related.range.meets(range))
    };
    let findings: Vec<_> = analysis.findings.iter().filter(is_near).take(MOST_FINDINGS).collect();
    let mut offered = Vec::new();
    let level_to_mend = |finding: &Finding| {
        let level = LevelRef::at(analysis, finding.range.start)?;
        (level.can_mend(finding.lint) && level.mutator().is_ok()).then_some(level)
    };
    let searches = findings.iter().filter_map(|finding| level_to_mend(finding)).count();
    for &finding in &findings {
        let mut fixes = finding.fixes.clone();
        fixes.retain(|fix| removes(analysis, finding, &fix.edits, monitor));
        let level = level_to_mend(finding);
        if let Some(level) = level.filter(|_| may_search) {
            fixes.extend(mend_fixes(level, finding, searches, monitor));
        }
        let fix = |(rank, fix)| OfferedFix { finding, remedy: Remedy::Fix(fix), is_best: rank == 0 };
        offered.extend(fixes.into_iter().enumerate().map(fix));
        offered.extend(level.map(|level| OfferedFix { finding, remedy: Remedy::Mend(level.index), is_best: false }));
    }
    for finding in findings {
        let mut suppressions = allow::fixes(&*analysis.document, finding);
        suppressions.retain(|fix| removes(analysis, finding, &fix.edits, monitor));
        offered.extend(suppressions.into_iter().map(|fix| OfferedFix {
            finding,
            remedy: Remedy::Fix(fix),
            is_best: false,
        }));
    }
    offered
}

/// The edits of every fix that leaves play unchanged, and so needs no review.
pub fn automatic_edits(analysis: &Analysis, monitor: &Arc<Monitor>) -> Vec<TextEdit> {
    let automatic = |finding| Some((finding, Finding::automatic_fix(finding)?));
    let mut fixes: Vec<_> = analysis.all_findings().filter_map(automatic).collect();
    // They are tried together first, since a game can have thousands.
    if !fixes.is_empty() && !removes_all(analysis, &fixes, monitor) {
        fixes.retain(|(finding, fix)| removes(analysis, finding, &fix.edits, monitor));
    }
    edits_of(&fixes)
}

fn edits_of(fixes: &[(&Finding, &Fix)]) -> Vec<TextEdit> {
    let mut edits: Vec<_> = fixes.iter().flat_map(|(_, fix)| fix.edits.iter().cloned()).collect();
    edits.dedup();
    edits
}

/// Whether some edits remove a finding, without breaking the file's YAML.
fn removes(analysis: &Analysis, finding: &Finding, edits: &[TextEdit], monitor: &Arc<Monitor>) -> bool {
    let Some(after) = analysis.after(edits, monitor) else { return false };
    // Mending one load error can uncover others of its kind.
    let is_gone = count(&after, finding.lint) < count(analysis, finding.lint)
        || (finding.is_load_error() && after.all_findings().all(|other| other.message != finding.message));
    is_gone && count(&after, &YAML_SYNTAX) <= count(analysis, &YAML_SYNTAX)
}

/// As [`removes`], for many fixes that are applied together.
fn removes_all(analysis: &Analysis, fixes: &[(&Finding, &Fix)], monitor: &Arc<Monitor>) -> bool {
    let Some(after) = analysis.after(&edits_of(fixes), monitor) else { return false };
    let mut to_remove = HashMap::from([(YAML_SYNTAX.id, (&YAML_SYNTAX, 0))]);
    for (finding, _) in fixes {
        to_remove.entry(finding.lint.id).or_insert((finding.lint, 0)).1 += 1;
    }
    to_remove.into_values().all(|(lint, removed)| count(&after, lint) + removed <= count(analysis, lint))
}

fn count(analysis: &Analysis, lint: &Lint) -> usize {
    analysis.all_findings().filter(|finding| finding.lint.id == lint.id).count()
}
