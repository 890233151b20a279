//! A level as a picture, with all that a client needs to draw it while it knows no rule of play.

use serde::{Deserialize, Serialize};

use super::LevelRef;
use super::design::{Route, notes, overlays, routes};
use super::lenses::verdict;
use super::suggest::{ScriptInfo, scripts};
use crate::base::{Board, Finding, Object, Pos, TextRange};
use crate::model::{GridEditor, Overlay, Sprite};

#[derive(Clone, Copy, Default)]
pub struct BoardRequest<'a> {
    /// The offset of the text cursor.
    pub cursor: Option<usize>,
    /// The text of the transform rules beside the level's file.
    pub rules_beside: Option<&'a str>,
    /// The keys of the levels that are being solved because the user asked.
    pub asked: &'a [u128],
    /// The moves of a route to draw in place of the solution.
    pub route: Option<&'a str>,
}

/// The fields that hold text ranges are left out of its JSON, since each front end counts positions in its own way.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    game: &'static str,
    name: String,
    /// The level's number, from 1.
    level: usize,
    /// How many levels the file has.
    levels: usize,
    width: usize,
    height: usize,
    #[serde(flatten)]
    picture: Picture,
    cursor: Option<Point>,
    sprites: Vec<SpriteView>,
    palette: Vec<BrushView>,
    overlays: Vec<OverlayView>,
    verdict: Option<String>,
    is_solving: bool,
    solution: Option<String>,
    routes: Vec<Route>,
    /// The moves of the route that was asked for, if it is still among them.
    route: Option<String>,
    notes: Vec<String>,
    is_analysing: bool,
    par: Option<usize>,
    is_playable: bool,
    scripts: Vec<ScriptInfo>,
    /// Where each row is written.
    #[serde(skip)]
    pub rows: Vec<TextRange>,
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

/// Describes a level as it is written. Absent while errors keep it from being drawn.
pub fn board(level: LevelRef<'_>, request: BoardRequest<'_>) -> Option<BoardView> {
    let grid = level.grid();
    let drawn = level.route_or_solution(request.route);
    let mut scene = grid.scene(level.outcome(), drawn.as_ref())?;
    // The route is drawn last, over the marks.
    let place = scene.overlays.len().saturating_sub(1);
    scene.overlays.splice(place..place, overlays(level.design()));
    let sprites = grid.sprites();
    let (width, height) = scene.board.size();
    let (verdict, is_solving) = verdict(level, request.asked).unzip();
    let palette = scene.palette.into_iter().map(|brush| BrushView {
        character: brush.character,
        name: brush.name,
        sprites: Sprite::stacked(&brush.objects, &sprites),
    });
    Some(BoardView {
        game: level.analysis.game()?.name(),
        name: level.title().unwrap_or(level.id()).to_owned(),
        level: level.index + 1,
        levels: level.analysis.document.level_count(),
        width,
        height,
        picture: Picture::new(grid, &scene.board),
        cursor: request.cursor.and_then(|offset| grid.cell_at(offset)).map(Point::from),
        palette: palette.collect(),
        sprites: sprites.into_iter().map(SpriteView::from).collect(),
        overlays: scene.overlays.into_iter().filter(|overlay| !overlay.is_empty()).map(OverlayView::from).collect(),
        verdict,
        is_solving: is_solving.unwrap_or(false),
        solution: level.solution().map(|solution| solution.moves.clone()),
        routes: routes(level, level.solution(), level.design()),
        route: drawn.map(|drawn| drawn.moves).filter(|moves| request.route == Some(moves)),
        notes: notes(level.design()),
        is_analysing: level.design().is_pending,
        par: level.par(),
        is_playable: level.puzzle().is_some(),
        scripts: scripts(level, request.rules_beside).unwrap_or_default(),
        rows: scene.rows,
        findings: level.analysis.reported().filter(|finding| level.range().meets(finding.range)).cloned().collect(),
    })
}

impl BoardView {
    /// The moves that show a finding, if they are among the routes.
    pub fn route_of(&self, finding: &Finding) -> Option<String> {
        let moves = finding.detail.get("moves")?.as_str()?;
        self.routes.iter().any(|route| route.moves == moves).then(|| moves.to_owned())
    }
}

/// A board, both for drawing and as text.
#[derive(Serialize)]
pub struct Picture {
    /// Rows of cells, each a list of sprites, the lowest first.
    cells: Vec<Vec<Vec<Object>>>,
    glyphs: Vec<String>,
}

impl Picture {
    pub fn new(grid: &dyn GridEditor, board: &Board) -> Self {
        let sprites = grid.sprites();
        let cells = board.map(|objects| Sprite::stacked(objects, &sprites));
        Self { cells: cells.rows().map(<[_]>::to_vec).collect(), glyphs: grid.glyphs(board).lines() }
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
struct BrushView {
    character: char,
    name: String,
    sprites: Vec<Object>,
}

#[derive(Serialize)]
struct SpriteView {
    name: String,
    glyph: char,
    colour: String,
    shapes: Vec<ShapeView>,
}

#[derive(Serialize)]
struct ShapeView {
    path: String,
    colour: String,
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OverlayView {
    id: &'static str,
    title: &'static str,
    colour: String,
    is_spoiler: bool,
    is_usual: bool,
    spots: Vec<SpotView>,
    arrows: Vec<ArrowView>,
}

#[derive(Serialize)]
struct SpotView {
    #[serde(flatten)]
    point: Point,
    label: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArrowView {
    from: Point,
    to: Point,
    #[serde(rename = "move")]
    number: Option<usize>,
    is_jump: bool,
}

impl From<Overlay> for OverlayView {
    fn from(Overlay { id, title, colour, is_spoiler, is_usual, spots, arrows }: Overlay) -> Self {
        let spots = spots.into_iter().map(|(pos, label)| SpotView { point: pos.into(), label });
        let arrows = arrows.into_iter().map(|arrow| ArrowView {
            from: arrow.from.into(),
            to: arrow.to.into(),
            number: arrow.number,
            is_jump: arrow.is_jump,
        });
        Self {
            id,
            title,
            colour: colour.to_string(),
            is_spoiler,
            is_usual,
            spots: spots.collect(),
            arrows: arrows.collect(),
        }
    }
}
