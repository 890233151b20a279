//! Measures a variant that meets the goals, for its place in the ranking.

use super::{Evaluator, Solved};
use crate::analysis::challenge;
use crate::model::LevelGrid;
use crate::transform::Rank;
use crate::transform::effort::Effort;
use crate::transform::failure::Failure;
use crate::transform::goals::{Goals, ToBeat};
use crate::transform::parts::{Kind, KindId};
use crate::transform::score::{Metrics, Order};

impl Evaluator<'_> {
    /// Adds the figures that are slow to measure, and only decide the order.
    pub(super) fn measure_the_rest(&self, solved: &mut Solved<'_>) -> Result<(), Failure> {
        let goals = self.goals;
        if matches!(goals.order, Order::Gentlest { .. }) {
            solved.metrics.disturbance = self.disturbance(solved.grid);
        }
        solved.metrics.has_spare_piece = goals.to_beat.is_some() && self.has_spare_piece(solved.grid);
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

    /// Whether a variant has more of a paired kind than of its partner, where the level has as many of each.
    fn has_spare_piece(&self, grid: &LevelGrid) -> bool {
        let is_even =
            |grid, &(mover, target): &(KindId, KindId)| self.parts.count(grid, mover) == self.parts.count(grid, target);
        self.parts.pairs.iter().any(|pair| is_even(self.mutator.original(), pair) && !is_even(grid, pair))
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
