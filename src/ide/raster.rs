//! Draws cells as a PNG picture.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{LevelRef, Opening};
use crate::base::{Colour, Grid, Refusal};
use crate::model::{Shape, Sprite};

/// The longest side of a level's picture, in pixels.
const LONGEST_SIDE: usize = 1280;

/// A level's whole board, as the game starts it.
pub fn level_png(level: LevelRef<'_>) -> Result<Vec<u8>, Refusal> {
    let board = Opening::of(&*level).map(|opening| opening.board).or_else(|| level.grid().board());
    let (board, sprites) = (board.ok_or("this level cannot be drawn")?, level.grid().sprites());
    let shapes =
        |objects: &[_]| Sprite::stacked(objects, &sprites).into_iter().flat_map(|at| &sprites[at].shapes).collect();
    let (width, height) = board.size();
    // A PuzzleScript sprite has five pixels a side, which stay sharp only at a multiple of five.
    let side = (LONGEST_SIDE / width.max(height) / 5).clamp(1, 8) * 5;
    png(&board.map(shapes), side, level.presentation().background.unwrap_or(Colour::rgba(0xffffffff)))
}

/// Each cell is a square of `side` pixels, in which its shapes are drawn in order.
pub fn png(cells: &Grid<Vec<&Shape>>, side: usize, background: Colour) -> Result<Vec<u8>, Refusal> {
    let [width, height] = [cells.width(), cells.height()].map(|cells| (cells * side) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or("there is nothing to draw")?;
    pixmap.fill(colour(background));
    let scale = side as f32 / Sprite::SIDE as f32;
    for (pos, shapes) in cells.iter() {
        let place = Transform::from_scale(scale, scale).post_translate((pos.x * side) as f32, (pos.y * side) as f32);
        for shape in shapes {
            let Some(path) = path(&shape.path) else { continue };
            let mut paint = Paint::default();
            paint.set_color(colour(shape.colour));
            match shape.stroke {
                Some(width) => {
                    let round = Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                    pixmap.stroke_path(&path, &paint, &Stroke { width: width as f32, ..round }, place, None);
                }
                None => pixmap.fill_path(&path, &paint, FillRule::Winding, place, None),
            }
        }
    }
    pixmap.encode_png().map_err(|error| format!("the picture cannot be made: {error}").into())
}

fn colour(Colour { rgb: [red, green, blue], alpha }: Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

/// Absent for an outline that is empty.
fn path(outline: &str) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in SimplifyingPathParser::from(outline).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => builder.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => builder.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => builder.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
