//! A level's grid, for drawing and changing it.

use super::{Outcome, Scene, Solution, Sprite};
use crate::base::words::quoted;
use crate::base::{Board, Dir, Grid, Object, Pos, Refusal, Reshape, TextEdit, TextRange};

/// Maps between a level's text and its cells.
pub trait GridEditor {
    /// The width and height, or `None` if the grid is not a rectangle of known tiles.
    fn size(&self) -> Option<(usize, usize)>;

    /// The cell that is written at an offset.
    fn cell_at(&self, offset: usize) -> Option<Pos>;

    /// The level as a picture, with overlays for what the solver found, the last of which draws `route`. Returns
    /// `None` if errors keep it from being drawn.
    fn scene(&self, outcome: Option<&Outcome>, route: Option<&Solution>) -> Option<Scene>;

    /// The board as it is written, or `None` if errors keep it from being drawn.
    fn board(&self) -> Option<Board> {
        Some(self.scene(None, None)?.board)
    }

    /// The grid in the characters of its legend, or `None` if it is no rectangle.
    fn characters(&self) -> Option<Grid<char>>;

    /// How each object of a board is drawn.
    fn sprites(&self) -> Vec<Sprite>;

    /// Draws a board of this level in characters.
    fn glyphs(&self, board: &Board) -> Grid<char>;

    /// The edits that paint some cells, which must be on the board, and mend whatever refers to them.
    fn paint(&self, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal>;

    /// The edits that reshape the grid and mend whatever refers to it, or the reason why that cannot be done.
    fn reshape(&self, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal>;

    /// The cells that a solution passes, for drawing it over the text. It is empty if no single path describes the
    /// solution.
    fn path(&self, _solution: &Solution) -> Vec<PathCell> {
        Vec::new()
    }
}

/// What a cell is painted with.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    /// A character of the scene's palette, in place of all that the cell holds.
    Character(char),
    /// One of the scene's objects, in place of what is on its layer.
    Object(Object),
    /// Takes off the top object. Where cells are whole tiles, it leaves plain ground.
    Eraser,
}

impl Paint {
    /// The character to write in a game whose cells are whole tiles, given the one for plain ground.
    pub fn character_or(self, ground: impl FnOnce() -> Option<char>) -> Result<char, Refusal> {
        match self {
            Self::Character(character) => Ok(character),
            Self::Object(_) => Err("this game has no layers, so paint with a character".into()),
            Self::Eraser => ground().ok_or_else(|| "the legend has no character for plain ground".into()),
        }
    }

    /// The refusal of a character that is not in the palette.
    pub fn unknown(character: char) -> Refusal {
        format!("{} is not in the legend", quoted(character)).into()
    }
}

/// A cell on a solution's path.
pub struct PathCell {
    pub pos: Pos,
    pub range: TextRange,
    /// The number of the move that passes it, from 1.
    pub number: usize,
    pub dir: Dir,
    /// Whether the move starts here.
    pub is_turn: bool,
    /// Whether an arrow can be drawn here without hiding a tile.
    pub is_blank: bool,
}
