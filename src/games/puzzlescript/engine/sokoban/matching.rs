//! A lower bound on the pushes left: the cheapest way to give each crate a goal of its own.

use super::board::{Board, Way};
use super::cells::{Cell, Cells, WALL};
use super::paths::Paths;
use crate::search::Stop;

/// The distance to a goal that cannot be reached. It is more than any sum of real distances.
const UNREACHABLE: i32 = 1 << 20;

/// An assignment of crates to goals, kept cheapest by the Hungarian method as crates move.
pub struct Matching<'a, const W: usize> {
    board: &'a Board<'a, W>,
    /// The cells from which a lone crate can reach some goal.
    pub live: Cells<W>,
    /// For each cell, the pushes that a lone crate needs from there to each goal.
    distances: Vec<i32>,
    crates: Cells<W>,
    /// The crate that has each goal, or `WALL`.
    owners: Vec<Cell>,
    /// Each crate has a goal for which its distance plus this price is least.
    prices: Vec<i32>,
    candidates: Vec<Candidate>,
}

/// The cheapest known chain of exchanges that gives a goal to another crate.
#[derive(Clone, Copy)]
struct Candidate {
    cost: i32,
    /// The goal whose owner would take this one, unless the new crate does.
    previous: Option<u8>,
    is_settled: bool,
}

impl<'a, const W: usize> Matching<'a, W> {
    pub fn new(board: &'a Board<'a, W>, way: Way) -> Result<Self, Stop> {
        let mut paths = Paths::new(board);
        let goals = board.goals(way);
        let count = goals.len();
        let mut distances = vec![UNREACHABLE; board.size() * count];
        let mut live = goals;
        board.meter.allocate(size_of_val(distances.as_slice()));
        for (goal, cell) in goals.iter().enumerate() {
            board.meter.check()?;
            distances[usize::from(cell) * count + goal] = 0;
            paths.explore(way.opposite(), cell, board.floor, board.floor, board.floor);
            for step in paths.steps().iter().rev() {
                distances[usize::from(step.stance.cell) * count + goal] = step.pushes.into();
                live.insert(step.stance.cell);
            }
        }
        let owners = vec![WALL; count];
        Ok(Self {
            board,
            live,
            distances,
            crates: Cells::EMPTY,
            owners,
            prices: vec![0; count],
            candidates: Vec::new(),
        })
    }

    /// The fewest pushes that these crates could need, or `None` if they cannot all reach different goals.
    pub fn pushes_left(&mut self, crates: Cells<W>) -> Option<u32> {
        for owner in self.owners.iter_mut().filter(|owner| !crates.contains(**owner)) {
            *owner = WALL;
        }
        for cell in (crates - self.crates).iter() {
            self.assign(cell);
        }
        self.crates = crates;
        let least = self.prices.iter().copied().min().unwrap_or(0);
        self.prices.iter_mut().for_each(|price| *price -= least);
        self.board.meter.charge(50 + 10 * self.owners.len());
        let total: i32 = self.owners.iter().enumerate().map(|(goal, &owner)| self.row(owner)[goal]).sum();
        (total < UNREACHABLE).then_some(total as u32)
    }

    /// Estimates what a crate on this cell adds to the pushes left. Only differences between cells have a meaning.
    pub fn potential(&self, cell: Cell) -> i32 {
        self.board.meter.charge(10 + self.owners.len());
        self.row(cell).iter().zip(&self.prices).map(|(distance, price)| distance + price).min().unwrap_or(0)
    }

    fn row(&self, cell: Cell) -> &[i32] {
        &self.distances[usize::from(cell) * self.owners.len()..][..self.owners.len()]
    }

    /// Gives a goal to one more crate, by the cheapest chain of exchanges that ends at a goal with no owner.
    fn assign(&mut self, cell: Cell) {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        candidates.resize(self.owners.len(), Candidate { cost: i32::MAX, previous: None, is_settled: false });
        let mut owner = cell;
        let mut previous = None;
        let mut offset = 0;
        let mut goal = loop {
            self.board.meter.charge(30 + 9 * candidates.len());
            let mut best = u64::MAX;
            let costs = self.row(owner).iter().zip(&self.prices).map(|(distance, price)| offset + distance + price);
            for (goal, (candidate, cost)) in candidates.iter_mut().zip(costs).enumerate() {
                if candidate.is_settled {
                    continue;
                }
                if cost < candidate.cost {
                    *candidate = Candidate { cost, previous, is_settled: false };
                }
                best = best.min((candidate.cost as u64) << 9 | u64::from(self.owners[goal] != WALL) << 8 | goal as u64);
            }
            let goal = usize::from(best as u8);
            candidates[goal].is_settled = true;
            owner = self.owners[goal];
            if owner == WALL {
                break goal;
            }
            previous = Some(goal as u8);
            offset = candidates[goal].cost - self.row(owner)[goal] - self.prices[goal];
        };
        let total = candidates[goal].cost;
        for (price, candidate) in self.prices.iter_mut().zip(&candidates).filter(|(_, candidate)| candidate.is_settled)
        {
            *price += total - candidate.cost;
        }
        while let Some(previous) = candidates[goal].previous.map(usize::from) {
            self.owners[goal] = self.owners[previous];
            goal = previous;
        }
        self.owners[goal] = cell;
        self.candidates = candidates;
    }
}
