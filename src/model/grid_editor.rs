//! A level's grid, for drawing and changing it.

use super::{Outcome, Scene, Solution, Sprite};
use crate::base::{Board, Dir, Grid, Pos, Refusal, Reshape, TextEdit, TextRange};

/// Maps between a level's text and its cells.
pub trait GridEditor {
    /// The width and height, or `None` if the grid is not a rectangle of known tiles.
    fn size(&self) -> Option<(usize, usize)>;

    /// The cell that is written at an offset.
    fn cell_at(&self, offset: usize) -> Option<Pos>;

    /// The level as a picture, with overlays for what the solver found, the last of which draws `route`. Returns
    /// `None` if errors keep it from being drawn.
    fn scene(&self, outcome: Option<&Outcome>, route: Option<&Solution>) -> Option<Scene>;

    /// How each object of a board is drawn.
    fn sprites(&self) -> Vec<Sprite>;

    /// Draws a board of this level in characters.
    fn glyphs(&self, board: &Board) -> Grid<char>;

    /// The edits that write a character into some cells. Returns `None` if the character is not in the scene's palette.
    fn paint(&self, cells: &[Pos], character: char) -> Option<Vec<TextEdit>>;

    /// The edits that reshape the grid and mend whatever refers to it, or the reason why that cannot be done.
    fn reshape(&self, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal>;

    /// The cells that a solution passes, for drawing it over the text. It is empty if no single path describes the
    /// solution.
    fn path(&self, _solution: &Solution) -> Vec<PathCell> {
        Vec::new()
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
