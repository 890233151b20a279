//! The search for the fewest changes that meet the goals, for `repair` and `mend`.
//!
//! It tries every change of one cell, and then goes on from the variants that came nearest. Once it has a result, it
//! only tries variants that are smaller, and for a while those of the same size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::change::{Change, Variant};
use super::chooser::RandomChooser;
use super::evaluate::MISSED_GOAL;
use super::failure::lacks_objects;
use super::parts::{KindId, Piece};
use super::run::{Judged, Run};
use super::variations::Variation;
use super::{Method, Preset};
use crate::model::Behaviour;

const BATCH: usize = 128;
/// A variant that changes more cells than this is another level, and no fix.
pub const MOST_CHANGES: usize = 10;
/// What each changed cell adds to a variant's distance, when the next one to go on from is picked.
const COST_OF_A_CHANGE: usize = MISSED_GOAL * 3 / 4;
/// How far a piece is moved at most, unless it is the first change and the piece is the player or a goal.
const NEAR: usize = 2;
/// How many more variants of a result's size are tried after it, so that there is a choice.
const ALTERNATIVES: usize = 1_000;
/// How many variants may wait to be gone on from.
const MOST_WAITING: usize = 200_000;

struct Search<'r, 'a> {
    run: &'r mut Run<'a>,
    /// Whether the player and the targets must stay where they are.
    is_repair: bool,
    most_changes: usize,
    /// The variants to go on from, by their priority, their place in `paths`, and their size.
    waiting: BinaryHeap<Reverse<(usize, usize, usize)>>,
    /// The changes that make each of those.
    paths: Vec<Vec<Change>>,
    /// How many cells the smallest result changes, and how many variants had been made when it was found.
    best: Option<(usize, usize)>,
}

/// Returns whether all that could be smaller than the best result has been tried.
pub fn search(run: &mut Run<'_>, most_changes: usize) -> bool {
    let is_repair = matches!(run.options.method, Method::Preset(Preset::Repair));
    let waiting = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut search = Search { run, is_repair, most_changes, waiting, paths: vec![Vec::new()], best: None };
    while let Some(Reverse((_, path, size))) = search.waiting.pop() {
        if search.run.room() == 0 {
            return false;
        }
        if size < search.largest_size() {
            search.expand(path, size);
            if search.best.is_none() && !search.run.goals.is_solved && most_changes == MOST_CHANGES {
                search.guess();
            }
        }
    }
    search.run.room() > 0
}

impl Search<'_, '_> {
    /// The most cells that a variant may change to be worth trying.
    fn largest_size(&self) -> usize {
        match self.best {
            Some((size, found_at)) if self.run.counts.generated > found_at + ALTERNATIVES => size - 1,
            Some((size, _)) => size,
            None => self.most_changes,
        }
    }

    fn size(&self, variant: &Variant) -> usize {
        variant.grid.changes(self.run.mutator.original()).count()
    }

    fn original(&self) -> Variant {
        Variant::of(self.run.mutator.original().clone())
    }

    /// Tries each change on top of one variant, those of one cell first.
    fn expand(&mut self, path: usize, size: usize) {
        let parts = self.run.parts;
        let mut parent = self.original();
        std::mem::take(&mut self.paths[path]).into_iter().for_each(|change| _ = parent.apply(change, parts));
        for (cost, mut changes) in [(1, self.placements(&parent)), (2, self.moves(&parent))] {
            // A run that is cut short should not have seen only the top of the grid.
            fastrand::Rng::with_seed(self.run.options.seed).shuffle(&mut changes);
            let is_first = size == 0 && cost == 1;
            for chunk in changes.chunks(BATCH) {
                if self.run.room() == 0 || (size + cost > self.largest_size() && !is_first) {
                    return;
                }
                self.judge(chunk.iter().filter_map(|&change| parent.with(change, parts)).collect());
            }
        }
    }

    fn may_change(&self, kind: KindId) -> bool {
        let parts = self.run.parts;
        let is_fixed =
            parts.kinds[kind].is_player() || parts.is_target(kind) || parts.kinds[kind].exact_count == Some(2);
        parts.kinds[kind].behaviour != Behaviour::Cursor && !(self.is_repair && is_fixed)
    }

    /// Each way to put down or take away a piece.
    fn placements(&self, variant: &Variant) -> Vec<Change> {
        let parts = self.run.parts;
        // A second exit beside the player would mend any level, so a target is only added where one is missing.
        let is_short = (0..parts.roles.pairs.len()).any(|pair| lacks_objects(&variant.grid, parts, pair));
        let is_wanted = |kind| !parts.is_target(kind) || is_short || parts.count(&variant.grid, kind) == 0;
        let addable =
            (0..parts.kinds.len()).filter(|&kind| parts.is_addable(kind) && self.may_change(kind) && is_wanted(kind));
        let puts = addable.flat_map(|kind| parts.cells.iter().map(move |&cell| Change::Put(Piece { cell, kind })));
        let removable =
            parts.pieces(&variant.grid).filter(|piece| parts.is_removable(piece.kind) && self.may_change(piece.kind));
        removable.map(Change::Remove).chain(puts).collect()
    }

    /// Each way to move a piece.
    fn moves(&self, variant: &Variant) -> Vec<Change> {
        let (parts, grid) = (self.run.parts, &variant.grid);
        let movable =
            parts.pieces(grid).filter(|piece| !parts.kinds[piece.kind].is_wall() && self.may_change(piece.kind));
        let moves = movable.flat_map(|piece| {
            let kind = &parts.kinds[piece.kind];
            let goes_far =
                (kind.is_player() || kind.is_goal || kind.exact_count.is_some()) && variant.changes.len() < 2;
            let is_in_range = move |&&cell: &&usize| goes_far || grid.pos(cell).manhattan(grid.pos(piece.cell)) <= NEAR;
            parts.cells.iter().filter(is_in_range).map(move |&cell| Change::Move(piece, cell))
        });
        moves.collect()
    }

    /// Tries some variants with many random changes. An unsolvable variant hardly shows how near it is, so a level
    /// that takes more than two or three changes is mostly mended in this way.
    fn guess(&mut self) {
        let first = self.run.counts.generated;
        let guess = |number| {
            let chooser = &mut RandomChooser::new(self.run.options.seed, number);
            let mut variation = Variation { parts: self.run.parts, variant: self.original(), chooser };
            (0..2 + number % 7).for_each(|_| variation.loosen());
            variation.variant
        };
        self.judge((first..first + BATCH / 2).map(guess).collect());
    }

    /// Judges some variants, and then what is left of each new best without one of its changes.
    fn judge(&mut self, mut variants: Vec<Variant>) {
        let (original, parts) = (self.run.mutator.original(), self.run.parts);
        while !variants.is_empty() {
            let largest = self.largest_size().max(1);
            let batch = variants.drain(..).map(|variant| self.run.symmetric(variant, original));
            let is_worth_trying =
                |variant: &Variant| self.size(variant) <= largest && !self.run.has_seen(&variant.grid);
            let batch =
                batch.filter(|variant| variant.as_ref().is_none_or(is_worth_trying)).take(self.run.room()).collect();
            for Judged { variant, verdict } in self.run.judge(batch) {
                let size = self.size(&variant);
                match verdict.map_err(|rejected| rejected.distance) {
                    Ok(()) if self.best.is_none_or(|(best, _)| size < best) => {
                        self.best = Some((size, self.run.counts.generated));
                        variants
                            .extend((0..variant.changes.len()).map(|index| variant.without(index, original, parts)));
                    }
                    Err(Some(distance)) if self.paths.len() < MOST_WAITING => {
                        self.waiting.push(Reverse((distance + COST_OF_A_CHANGE * size, self.paths.len(), size)));
                        self.paths.push(variant.changes);
                    }
                    _ => {}
                }
            }
        }
    }
}
