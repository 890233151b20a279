//! Finds a solution with the fewest moves, by A* over pushes. Each push costs one move more than the walk to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Stance, Way};
use super::cells::{Cell, Cells};
use super::deadlocks::Deadlocks;
use super::layout::START;
use super::matching::Matching;
use super::positions::Positions;
use crate::base::Dir;
use crate::search::{End, Stop};

/// The cheapest known way to a position.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    parent: u32,
    /// The stance before the push, except at the start.
    push: Option<Stance>,
}

/// Ordered by priority. Ties go to the deeper position, and then to the newer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    priority: Reverse<u32>,
    cost: u32,
    index: u32,
}

pub fn find<const W: usize>(board: &Board<W>, known: Option<&[u8]>) -> Result<End, Stop> {
    let matching = Matching::new(board, Way::Push)?;
    let search = AStar {
        board,
        bound: known.map_or(usize::MAX, <[u8]>::len),
        // This search runs out of states before it runs out of work, so proofs of deadlocks may take any share.
        deadlocks: Deadlocks::new(board, Way::Push, matching.live, 1),
        matching,
        positions: Positions::new(board.meter),
        arrivals: Vec::new(),
        open: BinaryHeap::new(),
    };
    let moves = search.run()?.or_else(|| known.map(<[u8]>::to_vec));
    Ok(moves.map_or(End::Exhausted, |moves| End::Won { moves, is_shortest: true }))
}

struct AStar<'a, const W: usize> {
    board: &'a Board<'a, W>,
    /// Only solutions with fewer moves than this are wanted.
    bound: usize,
    matching: Matching<'a, W>,
    deadlocks: Deadlocks<'a, W>,
    positions: Positions<'a, W>,
    arrivals: Vec<Arrival>,
    open: BinaryHeap<Open>,
}

impl<const W: usize> AStar<'_, W> {
    fn run(mut self) -> Result<Option<Vec<u8>>, Stop> {
        let board = self.board;
        self.arrive(board.crates, START, Arrival { cost: 0, parent: 0, push: None })?;
        while let Some(Open { priority: Reverse(priority), cost, index }) = self.open.pop() {
            board.meter.prove_at_least(priority as usize);
            board.meter.charge(700);
            board.meter.check()?;
            let arrival = self.arrivals[index as usize];
            if cost > arrival.cost {
                continue;
            }
            let (crates, player) = self.positions.get(index as usize);
            if crates == board.targets {
                return Ok(Some(self.moves(arrival)));
            }
            let moved = arrival.push.map(|push| board.destination(push));
            if !moved.is_some_and(|moved| self.deadlocks.prove(board.position(crates, player), moved)) {
                self.expand(index, crates, player, cost)?;
            }
        }
        Ok(None)
    }

    fn expand(&mut self, parent: u32, crates: Cells<W>, player: Cell, cost: u32) -> Result<(), Stop> {
        let board = self.board;
        let free = board.floor - crates;
        let allowed = free & self.matching.live;
        let beside = board.border(crates);
        for (ring, cost) in board.rings(player, free).zip(cost + 1..) {
            for from in (ring & beside).iter() {
                board.meter.charge(60);
                for push in Dir::ALL.map(|side| Stance { cell: board.next(from, side.opposite()), side }) {
                    let to = board.destination(push);
                    if !crates.contains(push.cell) || !allowed.contains(to) {
                        continue;
                    }
                    let crates = crates.without(push.cell).with(to);
                    if !self.deadlocks.is_known(crates, push.cell, to) {
                        self.arrive(crates, push.cell, Arrival { cost, parent, push: Some(push) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Opens a position, unless it has been reached as cheaply before or cannot lead to a solution within the bound.
    fn arrive(&mut self, crates: Cells<W>, player: Cell, arrival: Arrival) -> Result<(), Stop> {
        let cost = arrival.cost;
        self.board.meter.charge(250);
        self.board.meter.check()?;
        if self.positions.find(crates, player).is_some_and(|index| self.arrivals[index].cost <= cost) {
            return Ok(());
        }
        let Some(pushes) = self.matching.pushes_left(crates) else { return Ok(()) };
        let priority = cost + pushes;
        if priority as usize >= self.bound {
            return Ok(());
        }
        let (index, is_new) = self.positions.insert(crates, player);
        if is_new {
            self.board.meter.add_state()?;
            self.arrivals.push(arrival);
        }
        self.arrivals[index] = arrival;
        self.open.push(Open { priority: Reverse(priority), cost, index: index as u32 });
        Ok(())
    }

    fn moves(&self, last: Arrival) -> Vec<u8> {
        let chain = std::iter::successors(Some(last), |arrival| Some(self.arrivals[arrival.parent as usize]));
        let pushes: Vec<_> = chain.map_while(|arrival| arrival.push).collect();
        let mut state = self.board.start();
        let mut moves = Vec::new();
        for push in pushes.into_iter().rev() {
            self.board.push(&mut state, push, &mut moves);
        }
        moves
    }
}
