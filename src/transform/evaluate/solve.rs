//! Finds a solution of a variant, or that it has none.

use super::{Evaluator, MISSED_GOAL, Rejected, Solved};
use crate::model::{LevelGrid, ReplayEnd, Request, Verdict};
use crate::search::{Algorithm, End, Limits, Search, Searchable};
use crate::transform::failure::Failure;

impl Evaluator<'_> {
    /// Solves a variant with the game's own solver, which gives its findings too.
    pub(super) fn solve(&self, solved: &mut Solved<'_>) -> Result<(), Rejected> {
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

    /// Solves a variant with the plain searches, which give its effort too.
    pub(super) fn search(&self, solved: &mut Solved<'_>) -> Result<(), Failure> {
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

    fn unsolvable(&self, grid: &LevelGrid) -> Failure {
        Failure::of_unsolvable(grid, self.goals, self.parts)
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
