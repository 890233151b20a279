//! The fixes that are offered. Each is tried first, and dropped unless it cures its finding.

use std::sync::Arc;

use super::analysis::{Analysis, SolveStatus};
use super::{Tier, allow};
use crate::base::{Finding, Fix, TextEdit, TextRange, apply_edits};
use crate::model::{Document, Input, Request};
use crate::search::Limits;
use crate::yaml::YAML_SYNTAX;

pub struct OfferedFix<'a> {
    pub finding: &'a Finding,
    pub fix: Fix,
    pub is_best: bool,
}

/// Trying a fix costs an analysis, so a wide selection gets fixes for its first findings only.
const MOST_FINDINGS: usize = 12;

impl Analysis {
    /// For the findings in a range, or that point to it. Only with limits does it search for fixes.
    pub fn offered_fixes(&self, range: TextRange, limits: Option<&Limits>) -> Vec<OfferedFix<'_>> {
        let is_near = |finding: &&Finding| {
            let mut related = finding.related.iter().filter(|related| related.source.is_none());
            finding.range.meets(range) || related.any(|related| related.range.meets(range))
        };
        let findings: Vec<_> = self.findings.iter().filter(is_near).take(MOST_FINDINGS).collect();
        let mut offered_fixes = Vec::new();
        for &finding in &findings {
            let costly = limits.map(|limits| self.document.search_for_fixes(finding, limits)).unwrap_or_default();
            let cures = finding.fixes.iter().chain(&costly).filter(|fix| self.is_fixed_by(finding, &fix.edits));
            offered_fixes.extend(cures.enumerate().map(|(rank, fix)| OfferedFix {
                finding,
                fix: fix.clone(),
                is_best: rank == 0,
            }));
        }
        for finding in findings {
            let silencers =
                allow::fixes(&*self.document, finding).into_iter().filter(|fix| self.is_fixed_by(finding, &fix.edits));
            offered_fixes.extend(silencers.map(|fix| OfferedFix { finding, fix, is_best: false }));
        }
        offered_fixes
    }

    /// The edits that leave play unchanged, and so need no review.
    pub fn automatic_edits(&self) -> Vec<TextEdit> {
        let fixes = self.findings.iter().filter_map(|finding| {
            finding.fixes.iter().find(|fix| fix.automatic && self.is_fixed_by(finding, &fix.edits))
        });
        let mut edits: Vec<_> = fixes.flat_map(|fix| fix.edits.iter().cloned()).collect();
        edits.dedup();
        edits
    }

    fn is_fixed_by(&self, finding: &Finding, edits: &[TextEdit]) -> bool {
        let Some(after) = self.after(edits) else { return false };
        let tally = |analysis: &Self, lint| analysis.findings.iter().filter(|other| other.lint == lint).count();
        // Mending one load error can uncover others of its kind.
        let is_gone = tally(&after, finding.lint) < tally(self, finding.lint)
            || (finding.is_load_error() && after.findings.iter().all(|other| other.message != finding.message));
        is_gone && tally(&after, &YAML_SYNTAX) <= tally(self, &YAML_SYNTAX)
    }

    pub(super) fn document_after(&self, edits: &[TextEdit]) -> Option<Arc<dyn Document>> {
        let (game, input) =
            (self.inputs.game?, Input::new(self.source().revised(apply_edits(self.source().text(), edits))));
        Some(match game.books().filter(|_| self.document.place().is_none()) {
            Some(books) => books.load(&input),
            None => game.reload(&input, &self.document),
        })
    }

    /// The analysis that some edits would lead to.
    fn after(&self, edits: &[TextEdit]) -> Option<Self> {
        let document = self.document_after(edits)?;
        let statuses = document.levels().iter().map(|level| {
            let mut known = self.document.levels().iter().zip(&self.statuses);
            match known.find(|(same, _)| same.key() == level.key()) {
                Some((_, status)) => SolveStatus::new(status.outcome.clone(), status.is_pending),
                None => {
                    let limits =
                        self.inputs.budget.map(|budget| budget.limits(Tier::Quick)).filter(|limits| limits.states > 0);
                    let solve = level.puzzle.as_ref().zip(limits);
                    SolveStatus::new(
                        solve.map(|(puzzle, limits)| Arc::new(puzzle.solve(&Request::review(limits)))),
                        true,
                    )
                }
            }
        });
        Some(Self::new(document.clone(), self.inputs.clone(), statuses.collect(), None))
    }
}
