//! Shrinks a level step by step, for as long as it meets the goals.

use super::Suggestion;
use super::change::{Change, Variant};
use super::enclosure::Occupant;
use super::goals::Goals;
use super::parts::Piece;
use super::ranking::Entry;
use super::run::Run;
use crate::analysis::challenge;
use crate::base::{Dir, Pos};
use crate::model::LevelGrid;

/// How far one pass over the level goes. Each gives a result of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strength {
    /// It takes every step that brings no new finding.
    Clean,
    /// It also keeps the challenge, and so the cells that lead a player astray.
    Gentle,
    /// It takes every step.
    Full,
}

struct Pass<'r, 'a> {
    run: &'r mut Run<'a>,
    strength: Strength,
    /// The challenge that a gentle pass must keep.
    least_challenge: f64,
    variant: Variant,
    /// The last step that was taken.
    tightest: Option<Suggestion>,
}

/// Returns whether every pass ran to its end.
pub fn search(run: &mut Run<'_>, solution: &str) -> bool {
    let least_challenge = challenge_of(run, run.mutator.original(), solution).unwrap_or(0.0);
    for strength in [Strength::Clean, Strength::Gentle, Strength::Full] {
        let variant = Variant::of(run.mutator.original().clone());
        let mut pass = Pass { run, strength, least_challenge, variant, tightest: None };
        while pass.wall_off() | pass.remove_pieces() {}
        pass.crop();
        let entry = pass.tightest.map(|suggestion| Entry {
            score: run.goals.score(&suggestion.metrics),
            suggestion,
            changes: Vec::new(),
            is_contender: true,
        });
        run.rank(Vec::from_iter(entry));
    }
    run.room() > 0
}

fn challenge_of(run: &Run<'_>, grid: &LevelGrid, solution: &str) -> Option<f64> {
    let puzzle = run.mutator.puzzle(grid)?;
    let limits = Goals::challenge_limits(&run.options.limits);
    Some(challenge(&*puzzle, &puzzle.read_moves(solution)?, true, &limits)?.score)
}

impl Pass<'_, '_> {
    fn wall_off(&mut self) -> bool {
        let parts = self.run.parts;
        let Some(kind) = parts.wall else { return false };
        let walls = parts.cells.iter().map(|&cell| Piece { cell, kind });
        let walls = walls.filter(|&wall| parts.has_room(&self.variant.grid, wall)).map(Change::Put);
        self.take_all_that_can_be(&Vec::from_iter(walls))
    }

    /// Removes the pieces that are idle, and not what a win asks for.
    fn remove_pieces(&mut self) -> bool {
        let parts = self.run.parts;
        let may_go = |kind| parts.is_removable(kind) && !parts.kinds[kind].is_wall() && !parts.kinds[kind].is_goal;
        let pieces = parts.pieces(&self.variant.grid).filter(|piece| may_go(piece.kind));
        // Each is tried alone. A crate and the pit that it fills can often go together, but neither is idle.
        let removals = Vec::from_iter(pieces.map(Change::Remove));
        removals.into_iter().filter(|&removal| self.take_all_that_can_be(&[removal])).count() > 0
    }

    /// Tries some changes together, and failing that each half, since most spare cells lie side by side. Returns
    /// whether any was taken.
    fn take_all_that_can_be(&mut self, changes: &[Change]) -> bool {
        let mut variant = self.variant.clone();
        let applied = changes.iter().filter(|&&change| variant.apply(change, self.run.parts)).count();
        if applied == 0 || self.run.room() == 0 {
            return false;
        }
        if let Some(variant) = self.run.symmetric(variant, &self.variant.grid)
            && variant.grid != self.variant.grid
            && self.take(&variant.grid)
        {
            self.variant = variant;
            return true;
        }
        let (first, second) = changes.split_at(changes.len() / 2);
        changes.len() > 1 && (self.take_all_that_can_be(first) | self.take_all_that_can_be(second))
    }

    /// Judges a step, and returns whether it is taken.
    fn take(&mut self, grid: &LevelGrid) -> bool {
        let Some(evaluation) = self.run.evaluate(grid).filter(|_| self.run.room() > 0) else { return false };
        self.run.counts.generated += 1;
        self.run.count(evaluation.as_ref().map(|_| ()).map_err(|rejected| rejected.failure));
        self.run.rank(Vec::new());
        let Ok(accepted) = evaluation else { return false };
        let step = accepted.suggestion;
        let keeps_challenge =
            || challenge_of(self.run, grid, &step.moves).is_some_and(|now| now >= self.least_challenge);
        let is_taken = match self.strength {
            Strength::Clean => step.brings.is_empty(),
            Strength::Gentle => step.brings.is_empty() && keeps_challenge(),
            Strength::Full => true,
        };
        if is_taken {
            self.tightest = Some(step);
        }
        is_taken
    }

    /// Cuts off the outer rows and columns that hold nothing, one at a time.
    fn crop(&mut self) {
        let mut grid = self.variant.grid.clone();
        for side in Dir::ALL.into_iter().filter(|_| self.run.options.may_crop) {
            while let Some(smaller) = self.without_side(&grid, side).filter(|smaller| self.take(smaller)) {
                grid = smaller;
            }
        }
    }

    /// The grid without the line of cells on one side, if that may go. An enclosed level keeps a wall all round.
    fn without_side(&self, grid: &LevelGrid, side: Dir) -> Option<LevelGrid> {
        let (parts, (width, height)) = (self.run.parts, grid.size());
        let (length, depth) = if side.is_vertical() { (width, height) } else { (height, width) };
        let is_first = matches!(side, Dir::Up | Dir::Left);
        let line = |inset: usize| {
            let across = if is_first { inset } else { depth - 1 - inset };
            (0..length)
                .map(move |along| if side.is_vertical() { Pos::new(along, across) } else { Pos::new(across, along) })
        };
        let is_solid = |pos| parts.occupant(grid, grid.cell(pos)) == Occupant::Solid;
        let may_go = |pos| {
            let is_bare = parts.kinds_at(grid, grid.cell(pos)).all(|kind| parts.kinds[kind].is_wall());
            is_bare
                && parts.decorated_layers(grid, grid.cell(pos)).count() == 0
                && self.run.options.editable[grid.uncropped(pos)]
        };
        let may_be_edge = |pos| is_solid(pos) || parts.enclosure.is_outer[grid.uncropped(pos)];
        if depth < 2 || !line(0).all(may_go) || (parts.enclosure.is_closed && !line(1).all(may_be_edge)) {
            return None;
        }
        let first = if is_first { line(1).next()? } else { Pos::default() };
        Some(grid.cropped(first, if side.is_vertical() { (width, height - 1) } else { (width - 1, height) }))
    }
}
