//! Boards and sprites in the form that a client draws.

use serde::{Deserialize, Serialize};

use crate::base::{Board, Object, Pos};
use crate::model::{Frame, GridEditor, Level, Screen, Sprite};

/// Rows of cells, each a list of sprites, the lowest first.
pub type Cells = Vec<Vec<Vec<Object>>>;

pub fn cells(board: &Board, sprites: &[Sprite]) -> Cells {
    board.map(|objects| Sprite::stacked(objects, sprites)).rows().map(<[_]>::to_vec).collect()
}

/// A board, both for drawing and as text.
#[derive(Serialize)]
pub struct Picture {
    cells: Cells,
    glyphs: Vec<String>,
}

impl Picture {
    pub fn new(grid: &dyn GridEditor, board: &Board) -> Self {
        Self { cells: cells(board, &grid.sprites()), glyphs: grid.glyphs(board).lines() }
    }

    /// The picture with other text, for a board that needs characters which the legend does not have yet.
    pub fn with_glyphs(self, glyphs: Vec<String>) -> Self {
        Self { glyphs, ..self }
    }
}

/// A level as the game shows it when it first waits for a key.
pub struct Opening {
    pub board: Board,
    /// Absent if the whole board is shown.
    pub screen: Option<Screen>,
}

impl Opening {
    /// Absent for a level that is shown just as it is written, or that cannot be played.
    pub fn of(level: &dyn Level) -> Option<Self> {
        let puzzle = level.puzzle()?;
        let Frame { board, player, .. } = puzzle.opening()?;
        Some(Self { board: board.clone(), screen: level.presentation().screen(*player, board.size()) })
    }
}

/// A cell, counted from 0.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

impl From<Pos> for Point {
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

#[derive(Serialize)]
pub struct SpriteView {
    name: String,
    glyph: char,
    colour: String,
    shapes: Vec<ShapeView>,
}

#[derive(Serialize)]
struct ShapeView {
    path: String,
    colour: String,
    /// The width of a line with round caps and joins. Without it, the path is filled.
    stroke: Option<f64>,
}

impl From<Sprite> for SpriteView {
    fn from(sprite: Sprite) -> Self {
        let shapes = sprite.shapes.into_iter();
        let shapes =
            shapes.map(|shape| ShapeView { path: shape.path, colour: shape.colour.to_string(), stroke: shape.stroke });
        Self { name: sprite.name, glyph: sprite.glyph, colour: sprite.colour.to_string(), shapes: shapes.collect() }
    }
}
