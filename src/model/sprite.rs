//! How an object is drawn. The terminal, SVG files and editors all draw from this, so there is one copy of the art.

use crate::base::{Colour, Object};

pub struct Sprite {
    /// In lower case.
    pub name: String,
    /// Higher layers are drawn over lower ones.
    pub layer: usize,
    /// What stands for it where there is only text.
    pub glyph: char,
    pub colour: Colour,
    pub shapes: Vec<Shape>,
}

impl Sprite {
    /// Shapes lie in a square with this side.
    pub const SIDE: usize = 20;

    /// A cell's objects in the order in which they are drawn.
    pub fn stacked(objects: &[Object], sprites: &[Self]) -> Vec<Object> {
        let mut objects = objects.to_vec();
        objects.sort_by_key(|&object| sprites[object].layer);
        objects
    }

    /// The highest of a cell's objects that can be seen.
    pub fn top<'a>(objects: &[Object], sprites: &'a [Self]) -> Option<&'a Self> {
        objects.iter().map(|&object| &sprites[object]).max_by_key(|sprite| (sprite.colour.alpha > 0, sprite.layer))
    }
}

pub struct Shape {
    /// In SVG's path syntax.
    pub path: String,
    pub colour: Colour,
    /// The width of its line. Without one, the path is filled.
    pub stroke: Option<f64>,
}

impl Shape {
    pub fn filled(path: impl Into<String>, colour: Colour) -> Self {
        Self { path: path.into(), colour, stroke: None }
    }
}

pub const SQUARE: &str = "M0 0h20v20H0z";

/// A sprite as a constant. Colours are `0xRRGGBBAA`.
pub struct Art {
    pub name: &'static str,
    pub layer: usize,
    pub glyph: char,
    pub colour: u32,
    /// Each a path, its colour, and the width of its line or else 0.
    pub shapes: &'static [(&'static str, u32, f64)],
}

impl Art {
    pub fn sprite(&self) -> Sprite {
        let shape = |&(path, colour, width): &(&str, u32, f64)| Shape {
            stroke: (width > 0.0).then_some(width),
            ..Shape::filled(path, Colour::rgba(colour))
        };
        let Self { name, layer, glyph, colour, shapes } = *self;
        Sprite {
            name: name.to_owned(),
            layer,
            glyph,
            colour: Colour::rgba(colour),
            shapes: shapes.iter().map(shape).collect(),
        }
    }
}
