//! A level as a picture, for editors and SVG files. The code that draws it needs to know no rules of play.

use serde::Serialize;

use crate::base::{Board, Colour, Object, Pos, TextRange};

pub struct Scene {
    pub board: Board,
    /// Where each row is written.
    pub rows: Vec<TextRange>,
    pub palette: Vec<Brush>,
    /// The objects that can be painted one by one. It is empty in a game whose cells are whole tiles.
    pub objects: Vec<LayerObject>,
    pub overlays: Vec<Overlay>,
}

/// An object that is painted in place of whatever is on its layer.
#[derive(Serialize)]
pub struct LayerObject {
    pub name: String,
    pub sprite: Object,
    pub layer: usize,
}

/// A character that can be painted.
pub struct Brush {
    pub character: char,
    pub name: String,
    pub objects: Vec<Object>,
}

/// Labels and arrows that are drawn over the board, and can be turned on and off together.
pub struct Overlay {
    pub id: &'static str,
    pub title: &'static str,
    pub colour: Colour,
    /// Whether the overlay gives away how to win.
    pub is_spoiler: bool,
    /// Whether the overlay is shown by default.
    pub is_usual: bool,
    /// Cells, each with a short label. A cell whose label is empty is tinted instead.
    pub spots: Vec<(Pos, String)>,
    pub arrows: Vec<Arrow>,
}

pub struct Arrow {
    pub from: Pos,
    pub to: Pos,
    /// The number of the arrow's move, from 1.
    pub number: Option<usize>,
    /// Whether the arrow stands for something other than a straight move, and is drawn dashed.
    pub is_jump: bool,
}

impl Arrow {
    pub fn new(from: Pos, to: Pos) -> Self {
        Self { from, to, number: None, is_jump: false }
    }
}

impl Overlay {
    /// Makes an empty overlay. The colour is `0xRRGGBBAA`.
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
