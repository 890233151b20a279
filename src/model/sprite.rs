//! How an object is drawn. The terminal, SVG files and editors all draw from this, so there is one copy of the art.

use crate::base::{Colour, Object};

pub struct Sprite {
    /// The object's name, in lower case.
    pub name: String,
    /// Higher layers are drawn over lower ones.
    pub layer: usize,
    /// The character that stands for the object in plain text.
    pub glyph: char,
    pub colour: Colour,
    pub shapes: Vec<Shape>,
}

impl Sprite {
    /// The side of the square that the shapes are drawn in.
    pub const SIDE: usize = 20;

    /// A cell's objects in the order in which they are drawn.
    pub fn stacked(objects: &[Object], sprites: &[Self]) -> Vec<Object> {
        let mut objects = objects.to_vec();
        objects.sort_by_key(|&object| sprites[object].layer);
        objects
    }

    /// The names of a cell's objects, the lowest first.
    pub fn stacked_names(objects: &[Object], sprites: &[Self]) -> Vec<String> {
        Self::stacked(objects, sprites).into_iter().map(|object| sprites[object].name.clone()).collect()
    }

    /// The sprite of the topmost visible object in a cell, or of the topmost object if none is visible.
    pub fn top<'a>(objects: &[Object], sprites: &'a [Self]) -> Option<&'a Self> {
        objects.iter().map(|&object| &sprites[object]).max_by_key(|sprite| (sprite.colour.alpha > 0, sprite.layer))
    }
}

pub struct Shape {
    /// The outline, in SVG's path syntax.
    pub path: String,
    pub colour: Colour,
    /// The width of the line that the path is drawn with, or `None` if the path is filled.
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
    /// Each shape's path, colour and line width. A width of 0 means that the path is filled.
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
