//! The form of a level that transform rules rewrite.

use xxhash_rust::xxh3::Xxh3Default;

use super::Vocabulary;
use crate::base::{Board, Object, Pos, Reshape};

/// A grid with at most one object for each cell and layer. Cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelGrid {
    width: usize,
    layers: usize,
    /// Where its first cell lies in the level as it is written. Only cropping moves that.
    origin: Pos,
    /// For each cell and layer, its object's number plus one, or 0 if it is empty.
    slots: Vec<u32>,
}

#[derive(Clone, Copy, Debug, serde::Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Symmetry {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl LevelGrid {
    pub fn new(board: &Board, vocabulary: &Vocabulary) -> Self {
        let (width, height) = board.size();
        let layers = vocabulary.scratch_layer() + 1;
        let mut grid = Self { width, layers, origin: Pos::default(), slots: vec![0; width * height * layers] };
        for (cell, (_, objects)) in board.iter().enumerate() {
            objects.iter().for_each(|&object| grid.set(cell, vocabulary.layers[object], Some(object)));
        }
        grid
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells() / self.width)
    }

    pub fn cells(&self) -> usize {
        self.slots.len() / self.layers
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell % self.width, cell / self.width)
    }

    pub fn cell(&self, pos: Pos) -> usize {
        pos.y * self.width + pos.x
    }

    /// Where one of its cells lies in the level as it is written.
    pub fn uncropped(&self, pos: Pos) -> Pos {
        Pos::new(self.origin.x + pos.x, self.origin.y + pos.y)
    }

    /// The part of it that has a size and starts at a cell.
    pub fn cropped(&self, first: Pos, (width, height): (usize, usize)) -> Self {
        let row = |y| &self.slots[self.cell(Pos::new(first.x, y)) * self.layers..][..width * self.layers];
        let slots = (first.y..first.y + height).flat_map(row).copied().collect();
        Self { width, layers: self.layers, origin: self.uncropped(first), slots }
    }

    /// The grid with the cells that were cropped away put back from `original`.
    pub fn restored(&self, original: &Self) -> Self {
        let mut whole = original.clone();
        for cell in 0..self.cells() {
            let start = whole.cell(self.uncropped(self.pos(cell))) * self.layers;
            whole.slots[start..][..self.layers].copy_from_slice(self.slots_of(cell));
        }
        whole
    }

    fn slots_of(&self, cell: usize) -> &[u32] {
        &self.slots[cell * self.layers..][..self.layers]
    }

    #[inline(always)]
    pub fn get(&self, cell: usize, layer: usize) -> Option<Object> {
        (self.slots[cell * self.layers + layer] as usize).checked_sub(1)
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, layer: usize, object: Option<Object>) {
        self.slots[cell * self.layers + layer] = object.map_or(0, |object| object as u32 + 1);
    }

    pub fn at(&self, pos: Pos) -> impl Iterator<Item = Object> {
        (0..self.layers).filter_map(move |layer| self.get(pos.y * self.width + pos.x, layer))
    }

    pub fn board(&self) -> Board {
        Board::from_fn(self.width, self.size().1, |pos, objects| objects.extend(self.at(pos)))
    }

    /// Its cells that differ from those of `original`, which is not cropped.
    pub fn changes(&self, original: &Self) -> impl Iterator<Item = Pos> {
        let (width, height) = self.size();
        let cells = (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)));
        cells.filter(|&pos| self.slots_of(self.cell(pos)) != original.slots_of(original.cell(self.uncropped(pos))))
    }

    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        std::hash::Hash::hash(self, &mut hasher);
        hasher.digest128()
    }

    /// Drops the placeholders, and puts back any ground that a rule took away.
    pub fn tidy(&mut self, original: &Self, vocabulary: &Vocabulary) {
        for cell in 0..self.cells() {
            self.set(cell, vocabulary.scratch_layer(), None);
            if let Some(ground) = vocabulary.ground.filter(|&ground| self.get(cell, ground).is_none()) {
                self.set(cell, ground, original.get(cell, ground));
            }
        }
    }

    /// Whether the two grids are the same, apart from being mirrored or rotated.
    pub fn is_image_of(&self, other: &Self) -> bool {
        let (width, height) = self.size();
        if other.size() != self.size() {
            return false;
        }
        let across = Reshape::MirrorLeftRight;
        let down = Reshape::MirrorTopBottom;
        let turn = Reshape::RotateClockwise;
        let is_image = |steps: &[Reshape]| {
            let image = |pos| steps.iter().try_fold(pos, |pos, step| step.target(pos, (width, height)));
            (0..self.cells())
                .map(|cell| self.pos(cell))
                .all(|pos| image(pos).is_some_and(|image| self.at(pos).eq(other.at(image))))
        };
        let mirrors = [&[][..], &[across], &[down], &[across, down]];
        mirrors.iter().any(|steps| is_image(steps) || (width == height && is_image(&[steps, &[turn][..]].concat())))
    }

    /// Makes each cell match its mirror image. Where the two differ, a cell that has changed since `original` is copied
    /// over one that has not. An object in [`Vocabulary::singles`] stays where it is, and its layer in the other cell
    /// is emptied unless that holds such an object too.
    pub fn make_symmetric(&mut self, symmetry: Symmetry, original: &Self, vocabulary: &Vocabulary) {
        let (width, height) = self.size();
        let is_single = |object: Option<Object>| object.is_some_and(|object| vocabulary.singles.contains(&object));
        for cell in 0..self.cells() {
            let Pos { x, y } = self.pos(cell);
            let image = match symmetry {
                Symmetry::LeftRight => y * width + (width - 1 - x),
                Symmetry::TopBottom => (height - 1 - y) * width + x,
                Symmetry::HalfTurn => self.cells() - 1 - cell,
            };
            if cell >= image {
                continue;
            }
            for layer in 0..self.layers {
                let [here, there] = [cell, image].map(|cell| self.get(cell, layer));
                let shared = match () {
                    () if is_single(here) || is_single(there) => None,
                    () if here == original.get(cell, layer) && there != original.get(image, layer) => there,
                    () => here,
                };
                for (cell, _) in [(cell, here), (image, there)].into_iter().filter(|&(_, object)| !is_single(object)) {
                    self.set(cell, layer, shared);
                }
            }
        }
    }
}
