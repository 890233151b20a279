//! An order in which to fill the goals, so that early crates do not stand in the way of later ones.

use super::board::{Board, Way};
use super::cells::Cells;
use super::paths::Paths;
use crate::search::Stop;

pub struct Packing<const W: usize> {
    /// Groups of goals. Each should be full before the next is begun.
    layers: Vec<Cells<W>>,
}

impl<const W: usize> Packing<W> {
    /// Works backwards from full goals, each time taking away the crates that could have come last.
    pub fn new(board: &Board<W>, way: Way, paths: &mut Paths<W>) -> Result<Self, Stop> {
        let sources = board.goals(way.opposite());
        let mut left = board.goals(way);
        let mut layers = Vec::new();
        while !left.is_empty() {
            let free = board.floor - left;
            let mut layer = Cells::EMPTY;
            for cell in left.iter() {
                board.meter.check()?;
                paths.explore(way.opposite(), cell, free, free, board.floor);
                if paths.steps().iter().any(|step| step.pushes > 0 && sources.contains(step.stance.cell)) {
                    layer.insert(cell);
                }
            }
            if layer.is_empty() {
                layer = left;
            }
            layers.push(layer);
            left -= layer;
        }
        layers.reverse();
        Ok(Self { layers })
    }

    /// How many crates are on goals, counting only those that are in order.
    pub fn packed(&self, crates: Cells<W>) -> usize {
        let mut packed = 0;
        for &layer in &self.layers {
            packed += (layer & crates).len();
            if !layer.is_subset(crates) {
                break;
            }
        }
        packed
    }
}
