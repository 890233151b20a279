//! Boards in the terminal.

use anstyle::{RgbColor, Style};

use super::terminal::DOUBTFUL;
use crate::base::words::printable;
use crate::base::{Board, Colour, Grid, Pos};
use crate::model::{GridEditor, Screen, Sprite};

/// Draws a board as lines of coloured text. Each cell is a character and a space, which is about square. A run of
/// `changed` cells stands between brackets, and `marks` are drawn over their cells.
pub fn rows(grid: &dyn GridEditor, board: &Board, changed: &[Pos], marks: &[(Pos, char)]) -> Vec<String> {
    draw(grid, board, &grid.glyphs(board), Screen::whole(board.size()), changed, marks)
}

/// As [`rows`], for the part of a board that a game shows.
pub fn screen(grid: &dyn GridEditor, board: &Board, screen: Option<Screen>, marks: &[(Pos, char)]) -> Vec<String> {
    draw(grid, board, &grid.glyphs(board), screen.unwrap_or(Screen::whole(board.size())), &[], marks)
}

/// As [`rows`], in the characters that a level would be written with.
pub fn written(grid: &dyn GridEditor, board: &Board, text: &[String], changed: &[Pos]) -> Vec<String> {
    let (width, height) = board.size();
    let mut characters = text.iter().flat_map(|row| row.chars());
    let glyphs = Grid::from_fn(width, height, |_| characters.next().unwrap_or(' '));
    draw(grid, board, &glyphs, Screen::whole(board.size()), changed, &[])
}

fn draw(
    grid: &dyn GridEditor,
    board: &Board,
    glyphs: &Grid<char>,
    screen: Screen,
    changed: &[Pos],
    marks: &[(Pos, char)],
) -> Vec<String> {
    let sprites = grid.sprites();
    let is_changed = |x: usize, y| changed.binary_search(&Pos::new(x, y)).is_ok();
    let separator = |x: usize, y| match (is_changed(x.wrapping_sub(1), y), is_changed(x, y)) {
        (false, true) => format!("{DOUBTFUL}[{DOUBTFUL:#}"),
        (true, false) => format!("{DOUBTFUL}]{DOUBTFUL:#}"),
        _ => " ".to_owned(),
    };
    let cell = |pos: Pos| {
        let own = || {
            (glyphs[pos], Sprite::top(board.at(pos), &sprites).map_or(Style::new(), |sprite| legible(sprite.colour)))
        };
        let (glyph, style) = marks.iter().find(|(at, _)| *at == pos).map_or_else(own, |&(_, mark)| (mark, DOUBTFUL));
        format!("{}{style}{}{style:#}", separator(pos.x, pos.y), printable(&glyph.to_string()))
    };
    let right = screen.x + screen.width;
    let row = |y| (screen.x..right).map(|x| cell(Pos::new(x, y))).chain([separator(right, y)]).collect();
    (screen.y..screen.y + screen.height).map(row).collect()
}

/// The text style for a colour. The terminal's background is not known, so it is kept away from both black and white.
fn legible(colour: Colour) -> Style {
    let [red, green, blue] = colour.rgb.map(|part| 64 + (u16::from(part) * 5 / 8) as u8);
    RgbColor(red, green, blue).on_default()
}
