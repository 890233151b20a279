//! Proves positions lost by searching with only a few of their crates, and remembers the groups that are to blame.
//!
//! Taking crates away never makes a level harder. So if a group cannot reach the goals even when it is alone, then
//! every position that contains it is lost.

use super::board::{Board, Position, Stance, Way};
use super::cells::{Cell, Cells};
use super::corrals::crates_to_push;
use crate::search::{Store, hash};

/// A search of one group gives up after this many positions.
const MOST_POSITIONS: usize = 200;

/// A set of positions, numbered in the order in which they were added.
pub struct Positions<const W: usize> {
    store: Store,
    key: Vec<u64>,
}

impl<const W: usize> Positions<W> {
    /// The most memory that one position takes, with its share of the index.
    pub const BYTES: usize = 8 * W + 24;

    pub fn new() -> Self {
        Self { store: Store::new(W + 1), key: vec![0; W + 1] }
    }

    /// Returns the position's number, and whether it is new.
    pub fn insert(&mut self, crates: Cells<W>, player: Cell) -> (usize, bool) {
        self.set_key(crates, player);
        self.store.reserve(1, W + 1);
        self.store.insert(&self.key[..W + 1], hash(&self.key[..W + 1]))
    }

    pub fn find(&mut self, crates: Cells<W>, player: Cell) -> Option<usize> {
        self.set_key(crates, player);
        self.store.find(&self.key)
    }

    pub fn get(&self, index: usize) -> (Cells<W>, Cell) {
        let words = self.store.get_sized(index, W + 1);
        (Cells::from_words(words), words[W] as Cell)
    }

    fn set_key(&mut self, crates: Cells<W>, player: Cell) {
        self.key[..W].copy_from_slice(&crates.0);
        self.key[W] = player.into();
    }
}

pub struct Deadlocks<'a, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    live: Cells<W>,
    /// For each cell, the lost groups that have a crate there.
    lost: Vec<Vec<Position<W>>>,
    tried: Positions<W>,
}

impl<'a, const W: usize> Deadlocks<'a, W> {
    pub fn new(board: &'a Board<'a, W>, way: Way, live: Cells<W>) -> Self {
        Self { board, way, live, lost: vec![Vec::new(); board.size()], tried: Positions::new() }
    }

    /// Says whether the crate at `cell` is frozen off its goal, or is in a group that is known to be lost.
    pub fn is_known(&self, crates: Cells<W>, player: Cell, cell: Cell) -> bool {
        let groups = &self.lost[usize::from(cell)];
        self.board.meter.charge(40 + groups.len() * (2 + W));
        (self.way == Way::Push && self.board.is_stuck(crates, cell))
            || groups.iter().any(|group| group.crates.is_subset(crates) && group.region.contains(player))
    }

    /// Tries to prove a position lost, from the crates around each closed area near the crate that has just moved.
    pub fn prove(&mut self, position: Position<W>, moved: Cell) -> bool {
        let board = self.board;
        let Position { crates, region } = position;
        let closed = board.floor - crates - region;
        let near = board.border(board.adjacent(moved) & crates) | board.adjacent(moved);
        if !closed.meets(near) {
            return false;
        }
        let mut all = Cells::EMPTY;
        for area in board.areas(closed).filter(|area| area.meets(near)) {
            let fence = board.border(area) & crates;
            let wider = fence | (board.border(fence) & crates);
            all |= wider;
            if self.learn(fence, region) || self.learn(wider, region) {
                return true;
            }
        }
        self.learn(all, region)
    }

    /// Says whether a group that has not been tried before is lost. If so, remembers a least part of it that is.
    fn learn(&mut self, mut group: Cells<W>, region: Cells<W>) -> bool {
        let board = self.board;
        let player = region.player();
        board.meter.charge(150);
        if !self.tried.insert(group, player).1 {
            return false;
        }
        board.meter.allocate(Positions::<W>::BYTES);
        if !self.is_lost(board.position(group, player)) {
            return false;
        }
        for cell in group.iter() {
            if self.is_lost(board.position(group.without(cell), player)) {
                group.remove(cell);
            }
        }
        let position = board.position(group, player);
        for cell in group.iter() {
            board.meter.allocate(size_of_val(&position));
            self.lost[usize::from(cell)].push(position);
        }
        true
    }

    /// Says whether a short search shows that these crates can neither be opened up nor all reach goals.
    fn is_lost(&self, start: Position<W>) -> bool {
        let board = self.board;
        let goals = board.goals(self.way);
        let is_open = |position: Position<W>| {
            position.crates.is_subset(goals) || position.crates | position.region == board.floor
        };
        if is_open(start) {
            return false;
        }
        let closed = board.floor - start.region;
        let zone = closed | board.border(closed);
        let mut seen = Positions::new();
        let mut queue = vec![start];
        let mut index = 0;
        board.meter.charge(600);
        while let Some(&position) = queue.get(index) {
            index += 1;
            if index > MOST_POSITIONS || board.meter.check().is_err() {
                return false;
            }
            let movable = if self.way == Way::Push { crates_to_push(board, position) } else { position.crates };
            let free = board.floor - position.crates;
            for stance in movable.iter().flat_map(Stance::around) {
                board.meter.charge(15);
                if !position.region.contains(board.player(stance)) {
                    continue;
                }
                let Some(after) = board.advance(self.way, stance, &free) else { continue };
                let player = board.player(after);
                let mut crates = position.crates.without(stance.cell).with(after.cell);
                if !self.live.contains(after.cell) || self.is_known(crates, player, after.cell) {
                    continue;
                }
                let mut next = None;
                if !zone.contains(after.cell) {
                    crates.remove(after.cell);
                }
                if !(crates.contains(after.cell) && position.region.contains(after.cell)) {
                    let region = position.region | board.flood(stance.cell, board.floor - crates - position.region);
                    next = Some(Position { crates, region });
                }
                let next = next.unwrap_or_else(|| board.position(crates, player));
                if is_open(next) {
                    return false;
                }
                board.meter.charge(150);
                if seen.insert(crates, next.region.player()).1 {
                    queue.push(next);
                }
            }
        }
        true
    }
}
