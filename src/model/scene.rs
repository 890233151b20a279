//! A level as a picture, for editors and SVG files. Whoever draws it needs to know no rule of play.

use crate::base::{Board, Colour, Object, Pos, TextRange};

pub struct Scene {
    pub board: Board,
    /// Where each row is written.
    pub rows: Vec<TextRange>,
    pub palette: Vec<Brush>,
    pub overlays: Vec<Overlay>,
}

/// A character that can be painted.
pub struct Brush {
    pub character: char,
    pub name: String,
    pub objects: Vec<Object>,
}

pub struct Overlay {
    pub id: &'static str,
    pub title: &'static str,
    pub colour: Colour,
    /// It gives away how to win.
    pub is_spoiler: bool,
    /// It is drawn unless somebody turns it off.
    pub is_usual: bool,
    /// Cells with a short label. One whose label is empty is tinted instead.
    pub spots: Vec<(Pos, String)>,
    pub arrows: Vec<Arrow>,
}

pub struct Arrow {
    pub from: Pos,
    pub to: Pos,
    /// Of its move, from 1.
    pub number: Option<usize>,
    /// It is no straight move, and is drawn dashed.
    pub is_jump: bool,
}

impl Arrow {
    pub fn new(from: Pos, to: Pos) -> Self {
        Self { from, to, number: None, is_jump: false }
    }
}

impl Overlay {
    /// The colour is `0xRRGGBBAA`.
    pub fn new(id: &'static str, title: &'static str, colour: u32) -> Self {
        Self {
            id,
            title,
            colour: Colour::rgba(colour),
            is_spoiler: false,
            is_usual: true,
            spots: Vec::new(),
            arrows: Vec::new(),
        }
    }

    pub fn solution(arrows: Vec<Arrow>) -> Self {
        Self { is_spoiler: true, arrows, ..Self::new("solution", "Solution", 0xf2542dff) }
    }

    pub fn is_empty(&self) -> bool {
        self.spots.is_empty() && self.arrows.is_empty()
    }
}
