//! The small changes that presets make variants from.

use super::parts::{KindId, Parts, Piece};
use crate::model::LevelGrid;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Puts a piece on a cell, in place of any that cannot share it.
    Put(Piece),
    /// Takes a piece away, and with it any that the game wants it paired with.
    Remove(Piece),
    /// Moves a piece to the cell with this number, which must have room for it.
    Move(Piece, usize),
}

/// A level that is yet to be judged.
#[derive(Clone)]
pub struct Variant {
    pub grid: LevelGrid,
    /// How it was made from the original, where a preset may want to take some of that back.
    pub changes: Vec<Change>,
}

impl Variant {
    pub fn of(grid: LevelGrid) -> Self {
        Self { grid, changes: Vec::new() }
    }

    /// Makes one more change if that is possible, and returns whether it was.
    pub fn apply(&mut self, change: Change, parts: &Parts) -> bool {
        let is_done = change.apply(&mut self.grid, parts);
        self.changes.extend(is_done.then_some(change));
        is_done
    }

    /// A copy with one more change, if that is possible.
    pub fn with(&self, change: Change, parts: &Parts) -> Option<Self> {
        let mut changed = self.clone();
        changed.apply(change, parts).then_some(changed)
    }

    /// The variant that all its changes but one would have made of `original`.
    pub fn without(&self, skipped: usize, original: &LevelGrid, parts: &Parts) -> Self {
        let mut variant = Self::of(original.clone());
        let kept = self.changes.iter().enumerate().filter(|&(index, _)| index != skipped);
        kept.for_each(|(_, &change)| _ = variant.apply(change, parts));
        variant
    }
}

impl Change {
    /// Changes the grid if that is possible, and returns whether it was.
    pub fn apply(self, grid: &mut LevelGrid, parts: &Parts) -> bool {
        match self {
            Self::Put(piece) => {
                let displaced = parts.displaced_by(grid, piece);
                let can_go = |&kind: &KindId| kind != piece.kind && parts.is_replaceable(kind);
                let is_possible = parts.accepts(grid, piece) && displaced.iter().all(can_go);
                if is_possible {
                    displaced.into_iter().for_each(|kind| parts.erase(grid, Piece { kind, ..piece }));
                    parts.draw(grid, piece);
                }
                is_possible
            }
            Self::Remove(piece) => {
                let is_set = parts.kinds[piece.kind].exact_count.is_some();
                let cells = if is_set { parts.cells_of(grid, piece.kind).collect() } else { vec![piece.cell] };
                let is_possible = parts.has(grid, piece) && cells.iter().all(|&cell| parts.editable.cells()[cell]);
                if is_possible {
                    cells.into_iter().for_each(|cell| parts.erase(grid, Piece { cell, ..piece }));
                }
                is_possible
            }
            Self::Move(piece, cell) => {
                let moved = Piece { cell, ..piece };
                let is_possible = parts.has(grid, piece) && parts.has_room(grid, moved);
                if is_possible {
                    parts.erase(grid, piece);
                    parts.draw(grid, moved);
                }
                is_possible
            }
        }
    }
}

impl Parts {
    /// Whether a piece is in the grid, on a cell that may change.
    fn has(&self, grid: &LevelGrid, piece: Piece) -> bool {
        self.editable.cells()[piece.cell] && self.kinds_at(grid, piece.cell).any(|kind| kind == piece.kind)
    }

    /// Whether a piece's cell may change, and no decoration there would be lost or covered for good.
    fn accepts(&self, grid: &LevelGrid, piece: Piece) -> bool {
        let kind = &self.kinds[piece.kind];
        let is_spared = |layer| kind.can_move() && kind.slots.iter().all(|&(own, _)| own != layer);
        self.editable.cells()[piece.cell] && self.decorated_layers(grid, piece.cell).all(is_spared)
    }

    fn displaced_by(&self, grid: &LevelGrid, piece: Piece) -> Vec<KindId> {
        self.kinds_at(grid, piece.cell).filter(|&there| !self.can_share(there, piece.kind)).collect()
    }

    /// Whether a piece can go on its cell, and leave all that is there.
    pub fn has_room(&self, grid: &LevelGrid, piece: Piece) -> bool {
        self.kinds_at(grid, piece.cell).all(|there| self.can_share(there, piece.kind)) && self.accepts(grid, piece)
    }

    /// Whether pieces of a kind can come and go one by one, with no effect on what a win asks for.
    pub fn is_replaceable(&self, kind: KindId) -> bool {
        let kind = &self.kinds[kind];
        !kind.is_player() && !kind.is_goal && kind.exact_count.is_none()
    }

    /// Whether a level can have one more of a kind.
    pub fn is_addable(&self, kind: KindId) -> bool {
        let own = &self.kinds[kind];
        !own.is_player() && own.exact_count.is_none() && (!own.is_wall() || self.wall == Some(kind))
    }

    /// Whether a level can do without a piece of a kind, and still be a level.
    pub fn is_removable(&self, kind: KindId) -> bool {
        let kind = &self.kinds[kind];
        !(kind.is_player() || (kind.is_goal && kind.exact_count.is_some()))
    }

    pub fn draw(&self, grid: &mut LevelGrid, piece: Piece) {
        self.kinds[piece.kind].slots.iter().for_each(|&(layer, held)| grid.set(piece.cell, layer, held));
    }

    pub fn erase(&self, grid: &mut LevelGrid, piece: Piece) {
        // Two pieces on a cell can share a slot, which the one that stays must keep.
        let others = Vec::from_iter(self.kinds_at(grid, piece.cell).filter(|&kind| kind != piece.kind));
        self.kinds[piece.kind].slots.iter().for_each(|&(layer, _)| grid.set(piece.cell, layer, self.floor[layer]));
        others.into_iter().for_each(|kind| self.draw(grid, Piece { kind, ..piece }));
    }
}
