//! How far the solver has got with a level, and the findings that follow, which are kept level by level.

use std::sync::Arc;

use crate::analysis::{INTENT_BROKEN, INTENT_UNCHECKED, intent_findings};
use crate::base::{Change, Finding, TextRange};
use crate::model::{Design, Level, Outcome, Replay};

const RECHECKING: &str = " (rechecking)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The normal budget has been spent, or there is nothing to spend it on.
    Done,
    /// Compiling, replaying or searching is still to come.
    Pending,
    /// It would be pending, but the user has cancelled the work.
    Paused,
}

#[derive(Clone)]
pub struct SolveStatus {
    pub outcome: Option<Arc<Outcome>>,
    pub(super) replay: Option<Replay>,
    /// The last outcome of this level, in any version of its text, that had a solution.
    pub(super) last_solved: Option<Arc<Outcome>>,
    pub(super) design: Design,
    pub progress: Progress,
    /// Whether the deep budget has been spent on it.
    pub was_deep: bool,
    /// The verdict in words. A level that cannot be played keeps its last one.
    pub summary: Option<String>,
    /// Those that follow from the outcome and the replay.
    findings: Vec<Finding>,
    /// Those that follow from the check of its intent.
    intent_findings: Vec<Finding>,
    /// Those of the level as it was, which stay on show until the solver replaces them, so that nothing flickers.
    carried_over: Vec<Finding>,
}

/// The same level in the file's last analysis.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub status: &'a SolveStatus,
    pub range: TextRange,
    /// How the text has changed since.
    pub change: Option<Change>,
}

impl SolveStatus {
    /// A status without its summary and findings, which [`Self::complete`] adds.
    pub fn new(outcome: Option<Arc<Outcome>>, replay: Option<Replay>, progress: Progress) -> Self {
        let last_solved = outcome.clone().filter(|outcome| outcome.solution().is_some());
        Self {
            outcome,
            replay,
            last_solved,
            design: Design::default(),
            progress,
            was_deep: false,
            summary: None,
            findings: Vec::new(),
            intent_findings: Vec::new(),
            carried_over: Vec::new(),
        }
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.intent_findings).chain(&self.carried_over)
    }

    /// Works out the summary and the findings, or takes them from the last analysis where they still hold.
    pub(super) fn complete(&mut self, level: &dyn Level, earlier: Option<Earlier<'_>>) {
        if self.last_solved.is_none() {
            self.last_solved = earlier.and_then(|earlier| earlier.status.last_solved.clone());
        }
        if let Some(checks) = &self.design.checks {
            self.intent_findings = intent_findings(level.claims(), checks);
        }
        if let Some(outcome) = &self.outcome {
            if let Some(earlier) = earlier
                && let Some(findings) = self.reusable_findings(level, earlier)
            {
                self.summary.clone_from(&earlier.status.summary);
                self.findings = findings;
            } else {
                self.summary = Some(match level.difficulty().filter(|_| outcome.solution().is_some()) {
                    Some(difficulty) => format!("{} · {difficulty}", outcome.verdict),
                    None => outcome.verdict.to_string(),
                });
                self.findings = level.solver_findings(outcome, self.replay);
            }
        } else if let Some(earlier) = earlier {
            self.summary.clone_from(&earlier.status.summary);
        }
        if let Some(earlier) = earlier
            && self.progress == Progress::Pending
        {
            let unanswered = earlier.status.findings().map(|finding| carried_over(finding, earlier.change));
            self.carried_over = unanswered.filter(|finding| !self.answers(level, finding)).collect();
        }
    }

    /// The earlier findings, moved to their new places. Absent if a result or any text that they depend on has changed.
    fn reusable_findings(&self, level: &dyn Level, earlier: Earlier<'_>) -> Option<Vec<Finding>> {
        if !Arc::ptr_eq(self.outcome.as_ref()?, earlier.status.outcome.as_ref()?)
            || self.replay != earlier.status.replay
        {
            return None;
        }
        let mut findings = earlier.status.findings.clone();
        let Some(change) = earlier.change else { return Some(findings) };
        if change.removed.meets(earlier.range) || change.follow(earlier.range) != level.range() {
            return None;
        }
        for finding in &mut findings {
            let related =
                finding.related.iter_mut().filter(|related| related.source.is_none()).map(|related| &mut related.range);
            let edits = finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits).map(|edit| &mut edit.range);
            for range in related.chain(edits).chain([&mut finding.range]) {
                if change.removed.meets(*range) {
                    return None;
                }
                *range = change.follow(*range);
            }
        }
        Some(findings)
    }

    /// Whether what is known so far confirms or refutes an earlier finding.
    ///
    /// Any verdict answers one on the level as a whole. One on its par or solution may need the proof and the replay.
    fn answers(&self, level: &dyn Level, earlier: &Finding) -> bool {
        if [&INTENT_BROKEN, &INTENT_UNCHECKED].contains(&earlier.lint) {
            return self.design.checks.is_some() || level.claims().is_empty();
        }
        let Some(outcome) = &self.outcome else { return false };
        let awaits_proof = outcome.solution().is_some_and(|solution| !solution.is_shortest);
        let awaits_replay = self.replay.is_none() && level.moves_to_replay().is_some();
        !(awaits_proof || awaits_replay)
            || level.lens_range().is_some_and(|whole| whole.meets(earlier.range))
            || self.findings.iter().any(|finding| finding.range.meets(earlier.range))
    }
}

/// An earlier finding at its place in the new text, marked as being checked again. Its fixes no longer hold.
pub(super) fn carried_over(finding: &Finding, change: Option<Change>) -> Finding {
    let range = change.map_or(finding.range, |change| change.follow(finding.range));
    let message = format!("{}{RECHECKING}", finding.message.trim_end_matches(RECHECKING));
    Finding { cells: finding.cells.clone(), ..Finding::new(finding.lint, range, message).severity(finding.severity) }
}
