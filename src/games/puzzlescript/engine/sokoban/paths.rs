//! Finds everywhere that one crate can be moved to while the others stay still.

use super::board::{Board, Stance, Way};
use super::cells::{Cell, Cells};
use crate::base::Dir;

/// A stance that the crate can be brought to.
#[derive(Clone, Copy)]
pub struct Step {
    pub stance: Stance,
    pub pushes: u16,
    previous: u16,
}

/// What a depth-first walk over the free cells has learned about one of them.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// When the cell was first seen, counting from one.
    order: u16,
    /// The earliest `order` next to the cell or to any of its descendants.
    low: u16,
    parent: Cell,
    /// Names the biconnected component that holds the edge to the parent.
    block: Cell,
}

pub struct Paths<'a, const W: usize> {
    board: &'a Board<'a, W>,
    /// The cells without a crate, and that of the crate that moves.
    free: Cells<W>,
    /// The areas around the crate before it moves.
    first_areas: usize,
    visits: Vec<Visit>,
    visited: Vec<Cell>,
    /// For each cell, one bit for each side from which the player can already get to a crate there.
    sides: Vec<u8>,
    steps: Vec<Step>,
}

impl<'a, const W: usize> Paths<'a, W> {
    pub fn new(board: &'a Board<'a, W>) -> Self {
        let size = board.size();
        Self {
            board,
            free: Cells::EMPTY,
            first_areas: 0,
            visits: vec![Visit::default(); size],
            visited: Vec::with_capacity(size),
            sides: vec![0; size],
            steps: Vec::with_capacity(size),
        }
    }

    /// Lists where the crate at `from` can go, nearest first. The player starts on any cell of `region` and walks on
    /// `free`, and the crate keeps to `allowed`. Of the sides that the player can walk between, only one is listed.
    pub fn explore(&mut self, way: Way, from: Cell, region: Cells<W>, free: Cells<W>, allowed: Cells<W>) {
        let board = self.board;
        self.free = free.with(from);
        for cell in self.visited.drain(..) {
            self.visits[usize::from(cell)].order = 0;
            self.sides[usize::from(cell)] = 0;
        }
        self.steps.clear();
        self.find_blocks(from);
        self.first_areas = self.areas_around(from);
        for stance in Stance::around(from).filter(|&stance| region.contains(board.player(stance))) {
            self.add(Step { stance, pushes: 0, previous: 0 });
        }
        let mut index = 0;
        while let Some(&Step { stance, pushes, .. }) = self.steps.get(index) {
            let sides = self.joined_sides(stance);
            for turned in Stance::around(stance.cell).filter(|turned| sides >> turned.side as u8 & 1 != 0) {
                if let Some(stance) =
                    board.advance(way, turned, &self.free).filter(|after| allowed.contains(after.cell))
                {
                    self.add(Step { stance, pushes: pushes + 1, previous: index as u16 });
                }
            }
            index += 1;
        }
        board.meter.charge(200 + 60 * self.visited.len() + 120 * self.steps.len());
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The cells of all the steps.
    pub fn cells(&self) -> Cells<W> {
        self.steps.iter().map(|step| step.stance.cell).collect()
    }

    /// The stance before each push on the way to `end`, or to a side that the player can walk to from there.
    pub fn pushes_to(&self, end: Stance) -> Option<Vec<Stance>> {
        let is_end = |stance: Stance| stance.cell == end.cell && self.joined_sides(stance) >> end.side as u8 & 1 != 0;
        let last = *self.steps.iter().find(|step| is_end(step.stance))?;
        let steps = std::iter::successors(Some(last), |step| Some(self.steps[usize::from(step.previous)]));
        let before = |step: Step| Stance { cell: self.board.player(step.stance), ..step.stance };
        let mut pushes: Vec<_> = steps.take(last.pushes.into()).map(before).collect();
        pushes.reverse();
        Some(pushes)
    }

    /// Into how many areas the floor is divided once the crate is at `to`, given how many there were at first.
    pub fn areas_after(&self, to: Cell, areas: usize) -> usize {
        (areas + self.areas_around(to)).saturating_sub(self.first_areas)
    }

    /// Into how many areas a crate on this cell divides the free cells around it.
    fn areas_around(&self, cell: Cell) -> usize {
        let blocks = self.blocks_around(cell);
        (0..4).filter(|&side| blocks[side] != 0 && !blocks[..side].contains(&blocks[side])).count()
    }

    fn add(&mut self, step: Step) {
        let cell = usize::from(step.stance.cell);
        if self.sides[cell] >> step.stance.side as u8 & 1 == 0 {
            self.sides[cell] |= self.joined_sides(step.stance);
            self.steps.push(step);
        }
    }

    /// One bit for each side of the crate that the player can walk to.
    fn joined_sides(&self, stance: Stance) -> u8 {
        let blocks = self.blocks_around(stance.cell);
        (0..4).map(|side| u8::from(blocks[side] == blocks[stance.side as usize]) << side).sum()
    }

    /// The block of the edge on each side of a cell, or zero where that side is not free. The player can walk around
    /// the cell from one side to another exactly when they are in the same block.
    fn blocks_around(&self, cell: Cell) -> [Cell; 4] {
        let here = self.visits[usize::from(cell)];
        Dir::ALL.map(|dir| {
            let next = self.board.next(cell, dir);
            let there = self.visits[usize::from(next)];
            let block = if there.order > here.order { there.block } else { here.block };
            if self.free.contains(next) { block } else { 0 }
        })
    }

    /// Finds the biconnected components of the free cells around `root`, by Hopcroft and Tarjan's method.
    fn find_blocks(&mut self, root: Cell) {
        self.visit(root, root);
        for &cell in &self.visited {
            let Visit { low, parent, .. } = self.visits[usize::from(cell)];
            let parent = self.visits[usize::from(parent)];
            self.visits[usize::from(cell)].block = if low >= parent.order { cell } else { parent.block };
        }
    }

    fn visit(&mut self, cell: Cell, parent: Cell) -> u16 {
        self.visited.push(cell);
        let order = self.visited.len() as u16;
        self.visits[usize::from(cell)].order = order;
        let mut low = order;
        for dir in Dir::ALL {
            let next = self.board.next(cell, dir);
            if self.free.contains(next) {
                let seen = self.visits[usize::from(next)].order;
                low = low.min(if seen == 0 { self.visit(next, cell) } else { seen });
            }
        }
        self.visits[usize::from(cell)] = Visit { order, low, parent, block: cell };
        low
    }
}
