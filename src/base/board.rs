//! A grid whose cells hold any number of objects.

use super::{Grid, Pos};

/// An object's number in its game.
pub type Object = usize;

/// A grid whose cells each hold a set of objects. Each distinct set is stored once, so a board's size does not depend
/// on how many objects its game has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    cells: Grid<u32>,
    /// The distinct sets of objects, in order of first appearance, so that equal boards are stored alike.
    contents: Vec<Vec<Object>>,
}

impl Board {
    /// Builds a board cell by cell. `fill` is given an empty list, and adds the cell's objects to it.
    pub fn from_fn(width: usize, height: usize, mut fill: impl FnMut(Pos, &mut Vec<Object>)) -> Self {
        let mut contents = Vec::<Vec<Object>>::new();
        let mut objects = Vec::new();
        let cells = Grid::from_fn(width, height, |pos| {
            objects.clear();
            fill(pos, &mut objects);
            objects.sort_unstable();
            contents.iter().position(|known| known.iter().eq(&objects)).unwrap_or_else(|| {
                contents.push(objects.clone());
                contents.len() - 1
            }) as u32
        });
        Self { cells, contents }
    }

    pub fn size(&self) -> (usize, usize) {
        self.cells.size()
    }

    /// The objects in a cell, in ascending order.
    pub fn at(&self, pos: Pos) -> &[Object] {
        &self.contents[self.cells[pos] as usize]
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &[Object])> {
        self.cells.iter().map(|(pos, &index)| (pos, self.contents[index as usize].as_slice()))
    }

    /// Each distinct set of objects that some cell holds.
    pub fn contents(&self) -> &[Vec<Object>] {
        &self.contents
    }

    pub fn map<T>(&self, mut cell: impl FnMut(&[Object]) -> T) -> Grid<T> {
        self.cells.map(|&index| cell(&self.contents[index as usize]))
    }
}
