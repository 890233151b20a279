//! Proves positions lost by searching with only a few of their crates, and remembers the groups that are to blame.
//!
//! Taking crates away never makes a level harder. So if a group cannot reach the goals even when it is alone, then
//! every position that contains it is lost.

use super::board::{Board, Position, Stance, Way};
use super::cells::{Cell, Cells};
use super::corrals::crates_to_push;
use super::positions::Positions;

/// A search of one group gives up after this many positions.
const MOST_POSITIONS: usize = 200;
/// A level that needs less work than this is settled sooner without searches of groups.
const WORK_BEFORE_SEARCHES: u64 = 500_000;

pub struct Deadlocks<'a, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    live: Cells<W>,
    /// For each cell, the lost groups that have a crate there.
    lost: Vec<Vec<Position<W>>>,
    tried: Positions<'a, W>,
    /// Searches of groups take at most about one part in this many of all the work.
    parts_of_work: u64,
    /// No group is searched until the work has come to this.
    next_search: u64,
}

impl<'a, const W: usize> Deadlocks<'a, W> {
    pub fn new(board: &'a Board<'a, W>, way: Way, live: Cells<W>, parts_of_work: u64) -> Self {
        Self {
            board,
            way,
            live,
            lost: Vec::new(),
            tried: Positions::new(board.meter),
            parts_of_work,
            next_search: WORK_BEFORE_SEARCHES,
        }
    }

    /// Says whether the crate at `cell` is frozen off its goal, or is in a group that is known to be lost.
    pub fn is_known(&self, crates: Cells<W>, player: Cell, cell: Cell) -> bool {
        let groups = self.lost.get(usize::from(cell)).map_or(&[][..], Vec::as_slice);
        self.board.meter.charge(40 + groups.len() * (2 + W));
        (self.way == Way::Push && self.board.is_stuck(crates, cell))
            || groups.iter().any(|group| group.crates.is_subset(crates) && group.region.contains(player))
    }

    /// Says whether frozen crates keep another crate from every target, or every crate from a target.
    pub fn is_cut_off(&self, position: Position<W>) -> bool {
        let board = self.board;
        let frozen = board.frozen(position.crates);
        if frozen.is_empty() {
            return false;
        }
        let free = board.flood(position.region.player(), board.floor - frozen);
        let crates = position.crates - frozen;
        let targets = board.targets - frozen;
        !crates.is_subset(board.spread(Way::Pull, targets, free))
            || !targets.is_subset(board.spread(Way::Push, crates, free))
    }

    /// Tries to prove a position lost, unless such proofs have had their share of the work.
    pub fn prove(&mut self, position: Position<W>, moved: Cell) -> bool {
        let before = self.board.meter.work();
        if before < self.next_search {
            return false;
        }
        let is_lost = self.search_groups(position, moved);
        self.next_search += self.parts_of_work * (self.board.meter.work() - before);
        is_lost
    }

    /// Tries the crates around each closed area near the crate that has just moved.
    fn search_groups(&mut self, position: Position<W>, moved: Cell) -> bool {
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
        if !self.tried.insert(group, player).1 {
            return false;
        }
        if !self.is_lost(board.position(group, player)) {
            return false;
        }
        for cell in group.iter() {
            if self.is_lost(board.position(group.without(cell), player)) {
                group.remove(cell);
            }
        }
        let position = board.position(group, player);
        self.lost.resize_with(board.size(), Vec::new);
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
        let mut seen = Positions::new(board.meter);
        let mut queue = vec![start];
        for index in 0..MOST_POSITIONS {
            let Some(&position) = queue.get(index) else { return true };
            if board.meter.check().is_err() {
                return false;
            }
            let movable = if self.way == Way::Push { crates_to_push(board, position) } else { position.crates };
            for stance in movable.iter().flat_map(Stance::around) {
                board.meter.charge(20);
                let Some(next) = self.advance(position, stance, &zone) else { continue };
                if is_open(next) {
                    return false;
                }
                if seen.insert(next.crates, next.region.player()).1 {
                    queue.push(next);
                }
            }
        }
        false
    }

    /// Moves a crate by one cell, unless that is impossible or known to lose. It disappears if it leaves `zone`.
    fn advance(&self, position: Position<W>, stance: Stance, zone: &Cells<W>) -> Option<Position<W>> {
        let board = self.board;
        if !position.region.contains(board.player(stance)) {
            return None;
        }
        let after = board.advance(self.way, stance, &(board.floor - position.crates))?;
        let player = board.player(after);
        let mut crates = position.crates.without(stance.cell).with(after.cell);
        if !self.live.contains(after.cell) || self.is_known(crates, player, after.cell) {
            return None;
        }
        if !zone.contains(after.cell) {
            crates.remove(after.cell);
        }
        if crates.meets(position.region) {
            return Some(board.position(crates, player));
        }
        let opened = board.flood(stance.cell, board.floor - crates - position.region);
        Some(Position { crates, region: position.region | opened })
    }
}
