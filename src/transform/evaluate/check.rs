//! Checks a solved variant against the goals.

use std::sync::Arc;

use super::{Evaluator, MISSED_GOAL, Rejected, Solved};
use crate::analysis::check_claims;
use crate::base::{Finding, Severity};
use crate::model::{Check, LevelGrid, Outcome, Request};
use crate::search::Limits;
use crate::transform::failure::Failure;
use crate::transform::goals::NewFindings;

/// What each move, quadrant or the like that is missing adds to the distance from a goal.
const SHORTFALL: usize = 2;

impl Evaluator<'_> {
    /// Checks all that a result must do, and returns the findings that the variant brings.
    pub(super) fn check_goals(&self, solved: &mut Solved<'_>) -> Result<Vec<Finding>, Rejected> {
        let (goals, length) = (self.goals, solved.metrics.length);
        let near = |failure, shortfall| Rejected { failure, distance: Some(MISSED_GOAL + SHORTFALL * shortfall) };
        if goals.solves_first && (length == 0 || solved.puzzle.space(&self.limits).is_none()) {
            return Err(Failure::Malformed.into());
        }
        self.check_least_length(solved)
            .map_err(|failure| near(failure, goals.lengths.start().saturating_sub(length)))?;
        if goals.needs_proof && !solved.is_shortest {
            return Err(Failure::Unproven.into());
        }
        if length > *goals.lengths.end() {
            return Err(near(Failure::TooLong, length - goals.lengths.end()));
        }
        // A search that goes on from near misses must learn of them, however long a list is wanted.
        let check_prospects =
            |solved: &Solved<'_>| if goals.solves_first { Ok(()) } else { self.check_prospects(&solved.metrics) };
        check_prospects(solved)?;
        let brings = self.check_findings(solved)?;
        check_prospects(solved)?;
        self.check_intent(solved)?;
        if goals.is_unique {
            let mut space = solved.puzzle.space(&self.proof_limits).ok_or(Failure::Malformed)?;
            match space.count_shortest(&self.proof_limits) {
                Some(1) => {}
                Some(_) => return Err(near(Failure::NotUnique, 1)),
                None => return Err(Failure::Unproven.into()),
            }
        }
        Ok(brings)
    }

    pub(super) fn check_least_length(&self, solved: &Solved<'_>) -> Result<(), Failure> {
        match &self.goals.to_beat {
            _ if solved.metrics.length < *self.goals.lengths.start() => Err(Failure::TooShort),
            Some(to_beat) if solved.metrics.length < to_beat.moves.len() => Err(Failure::NotHarder),
            _ => Ok(()),
        }
    }

    fn check_findings(&self, solved: &mut Solved<'_>) -> Result<Vec<Finding>, Rejected> {
        let goals = self.goals;
        if goals.new_findings == NewFindings::Ignored {
            return Ok(Vec::new());
        }
        let reviewed = solved.findings.take().or_else(|| {
            let (outcome, findings) = self.mutator.review(solved.grid, &Request::verdict(self.proof_limits.clone()))?;
            self.reliable(&outcome, findings)
        });
        let mut findings = self.reported(solved.grid, reviewed.ok_or(Failure::Unproven)?);
        solved.metrics.warnings = findings.iter().filter(|finding| finding.severity == Severity::Warning).count();
        let remaining = goals.finding_to_clear.iter().flat_map(|old| findings.iter().filter(|new| new.is_like(old)));
        let remaining = remaining.map(|finding| MISSED_GOAL + SHORTFALL * finding.shortfall).max();
        findings.retain(|finding| goals.is_new(finding));
        solved.metrics.new_hints = findings.iter().filter(|finding| finding.severity == Severity::Hint).count();
        solved.metrics.new_warnings = findings.len() - solved.metrics.new_hints;
        let mildest_forbidden =
            if let NewFindings::Forbidden(severity) = goals.new_findings { severity } else { Severity::Error };
        let forbidden = || findings.iter().filter(|finding| finding.severity <= mildest_forbidden);
        let harm: usize = forbidden().map(|finding| MISSED_GOAL / 2 + SHORTFALL * finding.shortfall).sum();
        match (remaining, forbidden().next().map(|new| new.lint.id)) {
            (Some(left), _) => Err(Rejected { failure: Failure::StillHasFinding, distance: Some(left + harm) }),
            (None, Some(lint)) => Err(Rejected { failure: Failure::NewFinding(lint), distance: Some(harm) }),
            (None, None) => Ok(findings),
        }
    }

    /// A review that was cut short may lack some findings, which will not do where they are forbidden.
    pub(super) fn reliable(&self, outcome: &Outcome, findings: Vec<Finding>) -> Option<Vec<Finding>> {
        (outcome.is_settled || !matches!(self.goals.new_findings, NewFindings::Forbidden(_))).then_some(findings)
    }

    /// Those of a variant's findings that the user would see, with their cells numbered as in the level.
    fn reported(&self, grid: &LevelGrid, findings: Vec<Finding>) -> Vec<Finding> {
        let in_place = |mut finding: Finding| {
            finding.cells.iter_mut().for_each(|cell| *cell = grid.uncropped(*cell));
            (self.options.report)(finding)
        };
        findings.into_iter().filter_map(in_place).collect()
    }

    /// The findings that a result brings, in a run that did not look for them in each variant.
    pub fn new_findings(&self, grid: &LevelGrid) -> Vec<Finding> {
        // The results of a run that was stopped are still described.
        let limits = Limits { deadline: None, monitor: Arc::default(), ..self.effort_limits.clone() };
        let (_, findings) = self.mutator.review(grid, &Request::any_solution(limits)).unzip();
        let mut findings = self.reported(grid, findings.unwrap_or_default());
        findings.retain(|finding| self.goals.is_new(finding));
        findings
    }

    fn check_intent(&self, solved: &Solved<'_>) -> Result<(), Rejected> {
        if self.goals.claims.is_empty() {
            return Ok(());
        }
        let (mut first, mut distance) = (None, 0);
        for (index, check) in check_claims(solved.puzzle, &self.goals.claims, &self.proof_limits).iter().enumerate() {
            match check {
                Check::Holds => {}
                Check::Unknown(_) => return Err(Failure::UncheckedClaim(index).into()),
                Check::Broken(moves) => {
                    // The longer the way round is, the nearer it is to being closed.
                    let detour = moves.len().saturating_sub(solved.metrics.length);
                    distance += 2 * MISSED_GOAL - detour.min(MISSED_GOAL);
                    first = first.or(Some(Failure::BreaksClaim(index)));
                }
            }
        }
        first.map_or(Ok(()), |failure| Err(Rejected { failure, distance: Some(distance) }))
    }
}
