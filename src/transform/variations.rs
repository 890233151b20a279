//! How each of the presets that sample makes one variant.

use super::change::{Change, Variant};
use super::chooser::Chooser;
use super::enclosure::{Occupant, reach};
use super::parts::{Kind, KindId, Parts, Piece};
use crate::base::{Dir, Grid};
use crate::model::{Behaviour, LevelGrid};

/// How often a random change is drawn again, while the ones drawn are impossible.
const TRIES: usize = 12;

/// Makes one variant from a sequence of choices.
pub struct Variation<'a> {
    pub parts: &'a Parts,
    pub variant: Variant,
    pub chooser: &'a mut dyn Chooser,
}

impl Parts {
    /// The kinds whose place is the level's start: the player, or what a cursor must move to win.
    pub fn starting_kinds(&self) -> Vec<KindId> {
        let behaving = |behaviour| (0..self.kinds.len()).filter(move |&kind| self.kinds[kind].behaviour == behaviour);
        let paired = self.pairs.iter().map(|&(mover, _)| mover).collect();
        let choices: [Vec<_>; 3] =
            [behaving(Behaviour::Player).collect(), paired, behaving(Behaviour::Changing).collect()];
        choices.into_iter().find(|kinds| !kinds.is_empty()).unwrap_or_default()
    }

    /// The pairs whose piece is not the player, and so can be pulled.
    pub fn pulled_pairs(&self) -> impl Iterator<Item = (KindId, KindId)> {
        self.pairs.iter().copied().filter(|&(mover, _)| !self.kinds[mover].is_player())
    }
}

impl Variation<'_> {
    fn apply(&mut self, change: Change) -> bool {
        self.variant.apply(change, self.parts)
    }

    fn grid(&self) -> &LevelGrid {
        &self.variant.grid
    }

    fn pieces(&self, is_wanted: impl Fn(KindId) -> bool) -> Vec<Piece> {
        self.parts.pieces(self.grid()).filter(|piece| is_wanted(piece.kind)).collect()
    }

    /// One of the cells that have room for a piece of a kind.
    fn free_cell(&mut self, kind: KindId) -> Option<usize> {
        let has_room = |&cell: &usize| self.parts.has_room(&self.variant.grid, Piece { cell, kind });
        self.chooser.one_of(self.parts.cells.iter().copied().filter(has_room))
    }

    fn neighbour(&self, cell: usize, dir: Dir) -> Option<usize> {
        Some(self.grid().cell(self.parts.editable.neighbour(self.grid().pos(cell), dir)?))
    }

    fn add(&mut self, kind: KindId) -> bool {
        self.free_cell(kind).is_some_and(|cell| self.apply(Change::Put(Piece { cell, kind })))
    }

    fn remove(&mut self, is_wanted: impl Fn(KindId) -> bool) -> bool {
        let pieces = self.pieces(|kind| self.parts.is_removable(kind) && is_wanted(kind));
        self.chooser.one_of(pieces).is_some_and(|piece| self.apply(Change::Remove(piece)))
    }

    fn move_anywhere(&mut self, is_wanted: impl Fn(KindId) -> bool) -> bool {
        let Some(piece) = self.chooser.one_of(self.pieces(is_wanted)) else { return false };
        self.free_cell(piece.kind).is_some_and(|cell| self.apply(Change::Move(piece, cell)))
    }

    /// Moves a piece to a cell beside it.
    fn nudge(&mut self, is_wanted: impl Fn(KindId) -> bool) -> bool {
        let steps = self.pieces(is_wanted).into_iter().flat_map(|piece| Dir::ALL.map(|dir| (piece, dir)));
        let steps = steps.filter_map(|(piece, dir)| Some((piece, self.neighbour(piece.cell, dir)?)));
        let free =
            Vec::from_iter(steps.filter(|&(piece, cell)| self.parts.has_room(self.grid(), Piece { cell, ..piece })));
        self.chooser.one_of(free).is_some_and(|(piece, cell)| self.apply(Change::Move(piece, cell)))
    }

    /// Makes one change of the sort that a designer would try.
    pub fn tweak(&mut self) {
        let parts = self.parts;
        let is_wall = |kind: KindId| parts.kinds[kind].is_wall();
        let is_player = |kind: KindId| parts.kinds[kind].behaviour == Behaviour::Player;
        let is_piece = |kind: KindId| !is_wall(kind) && !parts.kinds[kind].is_player();
        let extras = || (0..parts.kinds.len()).filter(|&kind| is_piece(kind) && parts.is_addable(kind));
        for _ in 0..TRIES {
            let is_done = match self.chooser.pick(20) {
                0..6 => parts.wall.is_some_and(|wall| self.add(wall)),
                6..8 => self.remove(is_wall),
                8 => self.nudge(is_wall),
                9..12 => self.nudge(is_piece),
                12..15 => self.move_anywhere(is_piece),
                15 => self.move_anywhere(is_player),
                16 | 17 => self.chooser.one_of(extras()).is_some_and(|kind| self.add(kind)),
                18 => self.remove(|kind| is_piece(kind) && parts.is_replaceable(kind)),
                _ => self.chooser.one_of(parts.pulled_pairs()).is_some_and(|(mover, target)| {
                    [mover, target].iter().all(|&kind| parts.is_addable(kind) && self.add(kind))
                }),
            };
            if is_done {
                return;
            }
        }
    }

    /// Makes a change that opens a level up, and leaves its player and its targets where they are.
    pub fn loosen(&mut self) {
        let parts = self.parts;
        let is_loose = |kind: KindId| parts.kinds[kind].behaviour == Behaviour::Changing && !parts.is_target(kind);
        match self.chooser.pick(8) {
            0 => parts.wall.is_some_and(|wall| self.add(wall)),
            1 | 2 => self.nudge(is_loose),
            _ => self.remove(|kind| parts.is_replaceable(kind)),
        };
    }

    /// Makes a few changes to the level, or one more to a result, which may take the place of one that it has.
    pub fn harder(&mut self, original: &LevelGrid) {
        let made = self.variant.changes.len();
        if made == 0 {
            return (0..[1, 1, 1, 2, 2, 2, 3, 4][self.chooser.pick(8)]).for_each(|_| self.tweak());
        }
        let takes_one_back = made > 1 && self.chooser.happens(0.4);
        if takes_one_back {
            self.variant = self.variant.without(self.chooser.pick(made), original, self.parts);
        }
        if !takes_one_back || self.chooser.happens(0.7) {
            self.tweak();
        }
    }

    pub fn polish(&mut self) {
        let kinds = self.parts.starting_kinds();
        self.move_anywhere(|kind| kinds.contains(&kind));
    }

    pub fn simplify(&mut self) {
        let parts = self.parts;
        for _ in 0..=self.chooser.pick(2) {
            self.remove(|kind| !parts.kinds[kind].is_goal);
        }
    }

    pub fn shuffle(&mut self) {
        let behaviour = |kind: KindId| self.parts.kinds[kind].behaviour;
        let moves = |kind| matches!(behaviour(kind), Behaviour::Player | Behaviour::Changing);
        for _ in 0..6 {
            self.nudge(moves);
        }
        for _ in 0..=self.chooser.pick(3) {
            self.move_anywhere(|kind| behaviour(kind) != Behaviour::Cursor);
        }
    }

    /// Takes the pieces out, and puts about as many back at random, with some walls.
    pub fn inspire(&mut self) {
        let parts = self.parts;
        let counts = self.inspired_counts();
        let free_standing = if self.chooser.happens(0.5) { self.free_standing_walls() } else { Vec::new() };
        for piece in self.pieces(|kind| !parts.kinds[kind].is_wall()).into_iter().chain(free_standing) {
            parts.erase(&mut self.variant.grid, piece);
        }
        // What a level cannot do without goes first, since the room may fill up.
        let mut kinds = Vec::from_iter(0..parts.kinds.len());
        kinds.sort_by_key(|&kind| (!parts.kinds[kind].is_player(), !parts.kinds[kind].is_goal));
        for kind in kinds {
            for _ in parts.count(self.grid(), kind)..counts[kind] {
                self.add(kind);
            }
        }
        if let Some(wall) = parts.wall {
            for _ in 0..self.chooser.pick(2 + parts.cells.len() / 6) {
                self.add(wall);
            }
        }
    }

    /// How many pieces of each kind a new level gets. The two kinds of a pair gain or lose one together.
    fn inspired_counts(&mut self) -> Vec<usize> {
        let parts = self.parts;
        let now = Vec::from_iter((0..parts.kinds.len()).map(|kind| parts.count(self.grid(), kind)));
        let mut count = |(kind, &now): (&Kind, &usize)| match kind.exact_count {
            _ if kind.is_wall() => 0,
            Some(exact) => exact,
            None if kind.is_player() => now.max(1),
            None if now == 0 => 1 + self.chooser.pick(2),
            None => (now + self.chooser.pick(3) - 1).max(1),
        };
        let mut counts = Vec::from_iter(parts.kinds.iter().zip(&now).map(&mut count));
        for &(mover, target) in &parts.pairs {
            counts[target] = (now[target] + counts[mover]).saturating_sub(now[mover]).max(1);
        }
        counts
    }

    /// The walls that are not joined to the outer wall or to the edge, and so are furniture and not the room's shape.
    fn free_standing_walls(&self) -> Vec<Piece> {
        let (parts, grid) = (self.parts, self.grid());
        let (width, height) = grid.size();
        let is_open = Grid::from_fn(width, height, |pos| parts.occupant(grid, grid.cell(pos)) != Occupant::Solid);
        let joined = reach(&is_open, parts.enclosure.is_outer.find_all(true));
        let mut walls = self.pieces(|kind| parts.kinds[kind].is_wall());
        walls.retain(|wall| !joined.cells()[wall.cell]);
        walls
    }

    /// Puts each piece on its target, and has the player walk about and pull them off.
    pub fn backward(&mut self) {
        const STEPS: usize = 80;
        let parts = self.parts;
        let is_pulled = |kind: KindId| parts.pulled_pairs().any(|(mover, _)| mover == kind);
        let Some(player) = self.chooser.one_of(self.pieces(|kind| parts.kinds[kind].is_player())) else { return };
        let lifted = self.pieces(is_pulled);
        lifted.iter().chain([&player]).for_each(|&piece| parts.erase(&mut self.variant.grid, piece));
        for piece in lifted {
            let targets = self.pieces(|kind| parts.pairs.contains(&(piece.kind, kind)));
            let mut places = targets.into_iter().chain([piece]).map(|target| Piece { cell: target.cell, ..piece });
            if let Some(place) = places.find(|&place| parts.has_room(self.grid(), place)) {
                parts.draw(&mut self.variant.grid, place);
            }
        }
        let Some(mut at) = self.free_cell(player.kind) else { return };
        parts.draw(&mut self.variant.grid, Piece { cell: at, ..player });
        for _ in 0..STEPS {
            let has_room = |cell: &usize| parts.has_room(self.grid(), Piece { cell: *cell, ..player });
            let steps = Dir::ALL.map(|dir| Some((dir, self.neighbour(at, dir).filter(has_room)?)));
            let Some((dir, next)) = self.chooser.one_of(steps.into_iter().flatten()) else { return };
            Change::Move(Piece { cell: at, ..player }, next).apply(&mut self.variant.grid, parts);
            let behind = self.neighbour(at, dir.opposite());
            let pulled = self.pieces(is_pulled).into_iter().find(|piece| Some(piece.cell) == behind);
            if let Some(piece) = pulled.filter(|_| self.chooser.happens(0.7)) {
                Change::Move(piece, at).apply(&mut self.variant.grid, parts);
            }
            at = next;
        }
    }
}
