//! Changes to the shape of a grid, and where they take each cell and direction.

use super::{Dir, Grid, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reshape {
    /// Inserts a row, which gets this index.
    AddRow(usize),
    RemoveRow(usize),
    /// Inserts a column, which gets this index.
    AddColumn(usize),
    RemoveColumn(usize),
    AddRing,
    MirrorLeftRight,
    MirrorTopBottom,
    RotateClockwise,
    RotateAnticlockwise,
}

impl Reshape {
    pub const SYMMETRIES: [Self; 4] =
        [Self::MirrorLeftRight, Self::MirrorTopBottom, Self::RotateClockwise, Self::RotateAnticlockwise];

    /// Every reshape that is offered when the cursor is on a cell, each with its title.
    pub fn around(Pos { x, y }: Pos) -> [(String, Self); 11] {
        [
            ("Add a row above".to_owned(), Self::AddRow(y)),
            ("Add a row below".to_owned(), Self::AddRow(y + 1)),
            ("Add a column to the left".to_owned(), Self::AddColumn(x)),
            ("Add a column to the right".to_owned(), Self::AddColumn(x + 1)),
            (format!("Remove row {y}"), Self::RemoveRow(y)),
            (format!("Remove column {x}"), Self::RemoveColumn(x)),
            ("Add a ring of wall".to_owned(), Self::AddRing),
            ("Mirror left to right".to_owned(), Self::MirrorLeftRight),
            ("Mirror top to bottom".to_owned(), Self::MirrorTopBottom),
            ("Rotate clockwise".to_owned(), Self::RotateClockwise),
            ("Rotate anticlockwise".to_owned(), Self::RotateAnticlockwise),
        ]
    }

    /// Where a cell of a grid of this size ends up. Returns `None` if the cell is removed, or was never in the grid.
    pub fn target(self, Pos { x, y }: Pos, (width, height): (usize, usize)) -> Option<Pos> {
        let (from_right, from_bottom) = (width.checked_sub(x)?.checked_sub(1)?, height.checked_sub(y)?.checked_sub(1)?);
        let (x, y) = match self {
            Self::RemoveRow(at) if y == at => return None,
            Self::RemoveColumn(at) if x == at => return None,
            Self::AddRow(at) => (x, y + usize::from(y >= at)),
            Self::RemoveRow(at) => (x, y - usize::from(y > at)),
            Self::AddColumn(at) => (x + usize::from(x >= at), y),
            Self::RemoveColumn(at) => (x - usize::from(x > at), y),
            Self::AddRing => (x + 1, y + 1),
            Self::MirrorLeftRight => (from_right, y),
            Self::MirrorTopBottom => (x, from_bottom),
            Self::RotateClockwise => (from_bottom, x),
            Self::RotateAnticlockwise => (y, from_right),
        };
        Some(Pos::new(x, y))
    }

    /// The direction that `dir` becomes in the reshaped grid.
    pub fn turn(self, dir: Dir) -> Dir {
        match self {
            Self::MirrorLeftRight if !dir.is_vertical() => dir.opposite(),
            Self::MirrorTopBottom if dir.is_vertical() => dir.opposite(),
            Self::RotateClockwise => dir.clockwise(),
            Self::RotateAnticlockwise => dir.clockwise().opposite(),
            _ => dir,
        }
    }

    /// Returns the reshaped grid, with `None` in each cell that was added.
    pub fn apply<T: Copy>(self, grid: &Grid<T>) -> Grid<Option<T>> {
        let (width, height) = grid.size();
        let (new_width, new_height) = match self {
            Self::AddRow(_) => (width, height + 1),
            Self::RemoveRow(_) => (width, height - 1),
            Self::AddColumn(_) => (width + 1, height),
            Self::RemoveColumn(_) => (width - 1, height),
            Self::AddRing => (width + 2, height + 2),
            Self::MirrorLeftRight | Self::MirrorTopBottom => (width, height),
            Self::RotateClockwise | Self::RotateAnticlockwise => (height, width),
        };
        let mut reshaped = Grid::from_fn(new_width, new_height, |_| None);
        for (pos, &cell) in grid.iter() {
            if let Some(target) = self.target(pos, grid.size()) {
                reshaped[target] = Some(cell);
            }
        }
        reshaped
    }

    /// Like [`Self::apply`], but fills the added cells. A new ring is `wall`. Any other new cell copies a neighbour if
    /// all its old neighbours are walls, and is otherwise `ground`.
    pub fn fill<T: Copy>(self, grid: &Grid<T>, is_wall: impl Fn(T) -> bool, wall: T, ground: T) -> Grid<T> {
        let reshaped = self.apply(grid);
        Grid::from_fn(reshaped.width(), reshaped.height(), |pos| {
            let old_neighbours = || reshaped.neighbours(pos).filter_map(|next| reshaped[next]);
            match reshaped[pos] {
                Some(cell) => cell,
                None if self == Self::AddRing => wall,
                None if old_neighbours().all(&is_wall) => old_neighbours().next().unwrap_or(ground),
                None => ground,
            }
        })
    }
}
