//! Solves and measures a variant, and stops as soon as it is clear that it will not be a result.

use super::effort::Effort;
use super::failure::Failure;
use super::goals::{Goals, NewFindings, ToBeat};
use super::parts::{Kind, Parts};
use super::score::{Metrics, Order, Score};
use super::{GenerateOptions, Rank, Suggestion};
use crate::analysis::{challenge, check_claims};
use crate::base::{Finding, Severity};
use crate::model::{Check, LevelGrid, Mutator, Outcome, Puzzle, ReplayEnd, Request, Verdict};
use crate::search::{Algorithm, End, Limits, Search, Searchable};

pub type Evaluation = Result<Box<Accepted>, Rejected>;

pub struct Accepted {
    pub suggestion: Suggestion,
    /// Whether it beat the threshold.
    pub is_contender: bool,
}

#[derive(Clone, Copy)]
pub struct Rejected {
    pub failure: Failure,
    /// How far it is from meeting the goals, where that can be told. A search goes on from the nearest.
    pub distance: Option<usize>,
}

impl From<Failure> for Rejected {
    fn from(failure: Failure) -> Self {
        Self { failure, distance: None }
    }
}

/// The distance of missing one goal, and what each move, quadrant or the like that is missing adds to it.
pub const MISSED_GOAL: usize = 8;
const SHORTFALL: usize = 2;

pub struct Evaluator<'a> {
    pub mutator: &'a dyn Mutator,
    pub options: &'a GenerateOptions<'a>,
    pub parts: &'a Parts,
    pub goals: &'a Goals,
    /// The limits on a search for any solution.
    pub limits: Limits,
    /// The larger limits on a search that proves something.
    pub proof_limits: Limits,
    /// The limits on each search for the effort of a variant that the solver has solved.
    pub effort_limits: Limits,
    /// The score to beat, once there are enough leaders.
    pub threshold: Option<Score>,
    /// Whether a variant that does not beat it is dropped at once. Otherwise it may still fill a long list.
    pub drops_outranked: bool,
}

/// A solved variant, while it is being measured.
struct Solved<'a> {
    grid: &'a LevelGrid,
    puzzle: &'a dyn Puzzle,
    metrics: Metrics,
    moves: Vec<u8>,
    is_shortest: bool,
    /// Absent until they are needed.
    findings: Option<Vec<Finding>>,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, grid: &LevelGrid) -> Evaluation {
        let goals = self.goals;
        let puzzle = &*self.mutator.puzzle(grid).ok_or(Failure::Malformed)?;
        let original = self.mutator.original();
        let changed = Vec::from_iter(grid.changes(original));
        let metrics = Metrics {
            effort: usize::MAX,
            changes: changed.len() + original.cells() - grid.cells(),
            growth: f64::MAX,
            ..Metrics::default()
        };
        let mut solved = Solved { grid, puzzle, metrics, moves: Vec::new(), is_shortest: false, findings: None };
        if goals.solves_first {
            self.solve(&mut solved)?;
        } else {
            self.search(&mut solved)?;
        }
        let brings = self.check_goals(&mut solved)?;
        self.measure_the_rest(&mut solved)?;
        let Solved { metrics, moves, is_shortest, .. } = solved;
        let moves = puzzle.write_moves(&moves);
        let suggestion =
            Suggestion { grid: grid.clone(), changed, description: String::new(), metrics, moves, is_shortest, brings };
        Ok(Box::new(Accepted { suggestion, is_contender: self.is_contender(&metrics) }))
    }

    fn is_contender(&self, metrics: &Metrics) -> bool {
        self.threshold.is_none_or(|threshold| self.goals.score(metrics) > threshold)
    }

    /// Fails if figures that can only fall from here rule a variant out.
    fn check_prospects(&self, metrics: &Metrics) -> Result<(), Failure> {
        let is_no_harder = |to_beat: &ToBeat| {
            metrics.growth <= 0.0 || metrics.challenge.is_some_and(|challenge| challenge <= to_beat.challenge)
        };
        match () {
            () if self.goals.to_beat.as_ref().is_some_and(is_no_harder) => Err(Failure::NotHarder),
            () if self.drops_outranked && !self.is_contender(metrics) => Err(Failure::Outranked),
            () => Ok(()),
        }
    }

    /// How many bits of effort the cells that a variant opens would add by themselves. The states of a level grow
    /// with its open cells, to the power of the things that move.
    fn widening(&self, grid: &LevelGrid) -> f64 {
        const MOST_MOVING: usize = 4;
        let count = |grid, is_wanted: fn(&Kind) -> bool| {
            self.parts.pieces(grid).filter(|piece| is_wanted(&self.parts.kinds[piece.kind])).count()
        };
        let open = |grid| (1 + self.parts.cells.len()).saturating_sub(count(grid, |kind| kind.is_wall())).max(1) as f64;
        let moving = count(grid, |kind| kind.can_move()).clamp(1, MOST_MOVING);
        moving as f64 * (open(grid) / open(self.mutator.original())).log2().max(0.0)
    }

    fn unsolvable(&self, grid: &LevelGrid) -> Failure {
        Failure::of_unsolvable(grid, self.goals, self.parts)
    }

    /// Solves a variant with the game's own solver, which gives its findings too.
    fn solve(&self, solved: &mut Solved<'_>) -> Result<(), Rejected> {
        let to_beat = self.goals.to_beat.as_ref();
        let wins = |moves| solved.puzzle.replay(moves, &self.limits).is_ok_and(|replay| replay.end == ReplayEnd::Won);
        if to_beat.is_some_and(|to_beat| wins(&to_beat.moves)) {
            return Err(Failure::SameSolution.into());
        }
        let wants_shortest = to_beat.is_none() || self.goals.needs_proof;
        let request = Request { wants_shortest, ..Request::verdict(self.limits.clone()) };
        let (outcome, findings) = self.mutator.review(solved.grid, &request).ok_or(Failure::Malformed)?;
        let solution = match &outcome.verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable => {
                // A level that is opened up has more states, and is likely to be nearer to a win.
                let distance = 4 * MISSED_GOAL - (2.0 * (1.0 + outcome.states as f64).log2()).min(24.0) as usize;
                return Err(Rejected { failure: self.unsolvable(solved.grid), distance: Some(MISSED_GOAL + distance) });
            }
            Verdict::Unknown { .. } => return Err(Failure::Unknown.into()),
        };
        solved.moves = solved.puzzle.read_moves(&solution.moves).unwrap_or_default();
        solved.is_shortest = solution.is_shortest;
        solved.metrics.length = solution.length();
        solved.findings = self.reliable(&outcome, findings);
        Ok(())
    }

    /// A review that was cut short may lack some findings, which will not do where they are forbidden.
    fn reliable(&self, outcome: &Outcome, findings: Vec<Finding>) -> Option<Vec<Finding>> {
        (outcome.is_settled || !matches!(self.goals.new_findings, NewFindings::Forbidden(_))).then_some(findings)
    }

    /// Solves a variant with the plain searches, which give its effort too.
    fn search(&self, solved: &mut Solved<'_>) -> Result<(), Failure> {
        let Solved { grid, puzzle, .. } = *solved;
        let space = &mut *puzzle.space(&self.limits).ok_or(Failure::Malformed)?;
        let is_winnable = puzzle.is_winnable(&self.limits);
        if is_winnable == Some(false) {
            return Err(self.unsolvable(grid));
        }
        // Greedy search mostly needs the fewest states, which rules out most variants that can be won. For those that
        // cannot, breadth first is the cheapest.
        let order = match is_winnable {
            Some(_) => [Algorithm::Greedy, Algorithm::BreadthFirst, Algorithm::AStar],
            None => [Algorithm::BreadthFirst, Algorithm::Greedy, Algorithm::AStar],
        };
        for (tried, algorithm) in order.into_iter().enumerate() {
            let is_won = solved.metrics.effort < usize::MAX;
            if tried == 2 && !is_won {
                return Err(Failure::Unknown);
            }
            self.search_with(algorithm, space, solved)?;
        }
        if !solved.is_shortest {
            self.prove_shortest(solved);
        }
        Ok(())
    }

    fn search_with(
        &self,
        algorithm: Algorithm,
        space: &mut dyn Searchable,
        solved: &mut Solved<'_>,
    ) -> Result<(), Failure> {
        // Only breadth-first search can tell more than the effort, so the others stop at the least so far.
        let states = if algorithm == Algorithm::BreadthFirst { usize::MAX } else { solved.metrics.effort };
        let limits = Limits { states: states.min(self.limits.states), ..self.limits.clone() };
        let Search { end, states, .. } = space.search(algorithm, &limits);
        match end {
            End::Exhausted => Err(self.unsolvable(solved.grid)),
            End::Stopped { .. } => Ok(()),
            End::Won { moves, is_shortest } => {
                solved.metrics.effort = solved.metrics.effort.min(states);
                solved.offer(moves, is_shortest);
                self.check_least_length(solved)?;
                self.check_prospects(&solved.metrics)
            }
        }
    }

    fn prove_shortest(&self, solved: &mut Solved<'_>) {
        let outcome = solved.puzzle.solve(&Request::verdict(self.proof_limits.clone()));
        if let Some(solution) = outcome.solution() {
            solved.offer(solved.puzzle.read_moves(&solution.moves).unwrap_or_default(), solution.is_shortest);
        }
    }

    fn check_least_length(&self, solved: &Solved<'_>) -> Result<(), Failure> {
        match &self.goals.to_beat {
            _ if solved.metrics.length < *self.goals.lengths.start() => Err(Failure::TooShort),
            Some(to_beat) if solved.metrics.length < to_beat.moves.len() => Err(Failure::NotHarder),
            _ => Ok(()),
        }
    }

    /// Checks all that a result must do, and returns the findings that the variant brings.
    fn check_goals(&self, solved: &mut Solved<'_>) -> Result<Vec<Finding>, Rejected> {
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

    fn check_findings(&self, solved: &mut Solved<'_>) -> Result<Vec<Finding>, Rejected> {
        let goals = self.goals;
        if goals.new_findings == NewFindings::Ignored {
            return Ok(Vec::new());
        }
        let reviewed = solved.findings.take().or_else(|| {
            let (outcome, findings) = self.mutator.review(solved.grid, &Request::verdict(self.proof_limits.clone()))?;
            self.reliable(&outcome, findings)
        });
        let in_place = |mut finding: Finding| {
            finding.cells.iter_mut().for_each(|cell| *cell = solved.grid.uncropped(*cell));
            (self.options.report)(finding)
        };
        let mut findings = Vec::from_iter(reviewed.ok_or(Failure::Unproven)?.into_iter().filter_map(in_place));
        solved.metrics.warnings = findings.iter().filter(|finding| finding.severity == Severity::Warning).count();
        let remaining = goals.finding_to_clear.iter().flat_map(|old| findings.iter().filter(|new| new.is_like(old)));
        let remaining = remaining.map(|finding| MISSED_GOAL + SHORTFALL * finding.shortfall).max();
        findings.retain(|new| !goals.known_findings.iter().any(|old| new.is_like(old)));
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

    /// Adds the figures that are slow to measure, and only decide the order.
    fn measure_the_rest(&self, solved: &mut Solved<'_>) -> Result<(), Failure> {
        let goals = self.goals;
        if matches!(goals.order, Order::Gentlest { .. }) {
            solved.metrics.disturbance = self.disturbance(solved.grid);
        }
        if goals.solves_first {
            self.measure_effort(solved)?;
        }
        let limits = match goals.order {
            Order::Asked(Rank::Challenge) => Some(self.options.limits.clone()),
            _ => goals.to_beat.is_some().then(|| Goals::challenge_limits(&self.options.limits)),
        };
        if let Some(limits) = limits {
            let measured = challenge(solved.puzzle, &solved.moves, solved.is_shortest, &limits);
            let measured = measured.ok_or(Failure::Unproven)?;
            solved.metrics.challenge = Some(measured.score);
            solved.metrics.is_challenge_exact = !measured.is_estimate || goals.order == Order::Asked(Rank::Challenge);
        }
        self.check_prospects(&solved.metrics)
    }

    fn measure_effort(&self, solved: &mut Solved<'_>) -> Result<(), Failure> {
        let widening = if self.goals.to_beat.is_some() { self.widening(solved.grid) } else { 0.0 };
        let with_effort = |effort: usize| {
            let (now, before) = match &self.goals.to_beat {
                Some(ToBeat { effort: Some(before), .. }) => (effort, before.states),
                Some(ToBeat { moves, .. }) => (solved.metrics.length, moves.len()),
                None => (1, 1),
            };
            Metrics { effort, growth: (now as f64 / before as f64).log2() - widening, ..solved.metrics }
        };
        self.check_prospects(&with_effort(usize::MAX))?;
        let is_enough = |effort| self.check_prospects(&with_effort(effort)).is_ok();
        let effort = Effort::measure(solved.puzzle, &self.effort_limits, is_enough).ok_or(Failure::Malformed)?;
        solved.metrics = Metrics { is_effort_bound: !effort.is_exact, ..with_effort(effort.states) };
        self.check_prospects(&solved.metrics)
    }

    /// A point for each piece that a variant adds, and two for each that it lacks. Of a level that cannot be won, only
    /// the pieces that a win asks for count.
    fn disturbance(&self, grid: &LevelGrid) -> usize {
        let counts = |grid| {
            let mut counts = vec![0_usize; self.parts.kinds.len()];
            self.parts.pieces(grid).for_each(|piece| counts[piece.kind] += 1);
            counts
        };
        let points = |((kind, before), after): ((&Kind, usize), usize)| match kind {
            _ if kind.is_wall() => 0,
            _ if !kind.is_goal && !self.goals.is_solved => 0,
            _ => after.saturating_sub(before) + 2 * before.saturating_sub(after),
        };
        self.parts.kinds.iter().zip(counts(self.mutator.original())).zip(counts(grid)).map(points).sum()
    }
}

impl Solved<'_> {
    /// Keeps a solution, unless a better one is known.
    fn offer(&mut self, moves: Vec<u8>, is_shortest: bool) {
        if self.moves.is_empty() || (!self.is_shortest && (is_shortest || moves.len() < self.moves.len())) {
            self.metrics.length = moves.len();
            (self.moves, self.is_shortest) = (moves, is_shortest);
        }
    }
}
