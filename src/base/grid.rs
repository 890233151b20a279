//! Rectangular grids, their cells and the four directions.

use std::collections::VecDeque;
use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Spanned, TextRange};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: usize, height: usize, cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        cells.extend(positions(width, height).map(cell));
        Self { width, height, cells }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.contains(pos).then(|| &self[pos])
    }

    /// The next cell in a direction, unless the grid ends there.
    pub fn neighbour(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        Some(pos.step(dir)).filter(|&next| self.contains(next))
    }

    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        Dir::ALL.into_iter().filter_map(move |dir| self.neighbour(pos, dir))
    }

    /// Whether a cell is in the first or last row or column.
    pub fn is_on_edge(&self, pos: Pos) -> bool {
        self.neighbours(pos).count() < 4
    }

    /// Every cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        positions(self.width, self.height).zip(&self.cells)
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.width.max(1))
    }

    /// The positions of the cells that equal `wanted`, in reading order.
    pub fn find_all(&self, wanted: T) -> impl Iterator<Item = Pos>
    where
        T: PartialEq,
    {
        let found = self.cells.iter().enumerate().filter(move |(_, cell)| **cell == wanted);
        found.map(|(index, _)| Pos::new(index % self.width, index / self.width))
    }

    /// How many steps each cell is from the nearest source, walking only on passable cells.
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = Pos>,
        is_passable: impl Fn(&T) -> bool,
    ) -> Grid<Option<usize>> {
        let mut distances = self.map(|_| None);
        let mut queue: VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
        while let Some((pos, distance)) = queue.pop_front() {
            if self.get(pos).is_some_and(&is_passable) && distances[pos].is_none() {
                distances[pos] = Some(distance);
                queue.extend(self.neighbours(pos).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    pub fn map<U>(&self, cell: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, cells: self.cells.iter().map(cell).collect() }
    }
}

impl Grid<char> {
    pub fn lines(&self) -> Vec<String> {
        self.rows().map(String::from_iter).collect()
    }
}

fn positions(width: usize, height: usize) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[pos.y * self.width + pos.x]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[pos.y * self.width + pos.x]
    }
}

/// A cell, counted from 0 and from the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub y: usize,
    pub x: usize,
}

impl Pos {
    pub fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The next cell in a direction. A step over the top or left edge wraps to a cell that no grid contains.
    pub fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// Finds each pair of coordinates, such as `4,2` or `4, 2`, in a text.
    pub fn find_in(text: &str) -> Vec<Spanned<Self>> {
        let is_digit = |character: char| character.is_ascii_digit();
        let pair = |(comma, _)| {
            let (before, after) = (&text[..comma], text[comma + 1..].trim_start_matches(' '));
            let start = before.trim_end_matches(is_digit).len();
            let digits = after.len() - after.trim_start_matches(is_digit).len();
            let value = Self::new(before[start..].parse().ok()?, after[..digits].parse().ok()?);
            Some(Spanned { value, range: TextRange::new(start, text.len() - after.len() + digits) })
        };
        text.match_indices(',').filter_map(pair).collect()
    }

    /// The cells of the rectangle that has this and another cell as corners, in reading order.
    pub fn rectangle_to(self, other: Self) -> impl Iterator<Item = Self> {
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        between(self.y, other.y).flat_map(move |y| between(self.x, other.x).map(move |x| Self::new(x, y)))
    }

    pub fn manhattan(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A direction. Of several shortest solutions, the canonical one is the first in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    Up,
    Down,
    Left,
    Right,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The directions that a word such as `up`, `vertical` or `orthogonal` stands for.
    pub fn named(word: &str) -> impl Iterator<Item = Self> {
        let names = |dir: &Self| [dir.name(), if dir.is_vertical() { "vertical" } else { "horizontal" }, "orthogonal"];
        Self::ALL.into_iter().filter(move |dir| names(dir).iter().any(|name| name.eq_ignore_ascii_case(word)))
    }

    pub fn delta(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn clockwise(self) -> Self {
        [Self::Right, Self::Left, Self::Up, Self::Down][self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub fn arrow(self) -> char {
        ['↑', '↓', '←', '→'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}
