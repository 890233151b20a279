//! How a game shows a level to its player, beyond the sprites.

use std::time::Duration;

use serde::Serialize;

use crate::base::{Colour, Pos};

/// The default suits a game that is turn-based, and has no colours or messages of its own.
#[derive(Default)]
pub struct Presentation {
    pub background: Option<Colour>,
    pub text_colour: Option<Colour>,
    /// Absent if the whole board is shown.
    pub camera: Option<Camera>,
    pub controls: Controls,
    /// The time between two ticks, in a real-time game.
    pub tick_interval: Option<Duration>,
    /// The time between two turns of one move.
    pub again_interval: Duration,
    /// The messages between the level before and this one.
    pub messages_before: Vec<String>,
    /// The messages that end the game, if this is its last level.
    pub messages_after: Vec<String>,
}

/// Which keys a game takes, besides the four directions.
#[derive(Clone, Copy, Serialize)]
pub struct Controls {
    pub action: bool,
    pub wait: bool,
    pub undo: bool,
    pub restart: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { action: false, wait: false, undo: true, restart: true }
    }
}

/// How a game chooses the part of a board to show. Each kind holds the width and height of a screen.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Camera {
    /// The board is cut into screens, and the one that holds the player is shown.
    Flick(usize, usize),
    /// The player is kept in the middle, as far as the board's edges allow.
    Zoom(usize, usize),
}

/// The cells that are shown. They are all on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Screen {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Presentation {
    /// The screen of a board of some size, or `None` if all of it is shown. Without a player it is the top left one.
    pub fn screen(&self, player: Option<Pos>, size: (usize, usize)) -> Option<Screen> {
        let Pos { x, y } = player.unwrap_or_default();
        let (columns, rows) = size;
        let (x, y, width, height) = match self.camera? {
            Camera::Flick(width, height) => (x - x % width, y - y % height, width, height),
            Camera::Zoom(width, height) => (centred(x, width, columns), centred(y, height, rows), width, height),
        };
        let screen = Screen { x, y, width: width.min(columns - x), height: height.min(rows - y) };
        (screen != Screen::whole(size)).then_some(screen)
    }
}

/// Where a window starts on one axis, so that it has a cell in its middle and still fits on the board.
fn centred(cell: usize, window: usize, board: usize) -> usize {
    cell.saturating_sub(window / 2).min(board.saturating_sub(window))
}

impl Screen {
    pub fn whole((width, height): (usize, usize)) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.x..self.x + self.width).contains(&pos.x) && (self.y..self.y + self.height).contains(&pos.y)
    }

    /// The board's cell at a place on the screen.
    pub fn on_board(self, pos: Pos) -> Pos {
        Pos::new(self.x + pos.x, self.y + pos.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(camera: Camera, x: usize, y: usize) -> Option<[usize; 4]> {
        let screen =
            Presentation { camera: Some(camera), ..Default::default() }.screen(Some(Pos::new(x, y)), (10, 7))?;
        Some([screen.x, screen.y, screen.width, screen.height])
    }

    #[test]
    fn a_flick_screen_is_cut_at_the_boards_edge() {
        assert_eq!(screen(Camera::Flick(4, 3), 3, 2), Some([0, 0, 4, 3]));
        assert_eq!(screen(Camera::Flick(4, 3), 4, 3), Some([4, 3, 4, 3]));
        assert_eq!(screen(Camera::Flick(4, 3), 9, 6), Some([8, 6, 2, 1]));
    }

    #[test]
    fn a_zoom_screen_stops_at_the_boards_edge() {
        assert_eq!(screen(Camera::Zoom(4, 3), 0, 0), Some([0, 0, 4, 3]));
        assert_eq!(screen(Camera::Zoom(4, 3), 5, 3), Some([3, 2, 4, 3]));
        assert_eq!(screen(Camera::Zoom(4, 30), 9, 6), Some([6, 0, 4, 7]));
        assert_eq!(screen(Camera::Zoom(10, 30), 9, 6), None);
    }
}
