//! A level as a picture, with all that a client needs to draw it while it knows no rule of play.

use serde::Serialize;

use super::LevelRef;
use super::design::{Route, notes, overlays, routes};
use super::lenses::verdict;
use super::picture::{Opening, Picture, Point, SpriteView};
use super::suggest::{Scripts, scripts};
use crate::base::{Finding, Object, Severity, TextRange};
use crate::model::{Controls, LayerObject, Overlay, Screen, Sprite};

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
    /// The board after the opening turn, if that changes it.
    opening: Option<Picture>,
    screen: Option<Screen>,
    background: Option<String>,
    text_colour: Option<String>,
    messages_before: Vec<String>,
    messages_after: Vec<String>,
    cursor: Option<Point>,
    sprites: Vec<SpriteView>,
    palette: Vec<BrushView>,
    objects: Vec<LayerObject>,
    overlays: Vec<OverlayView>,
    verdict: Option<String>,
    is_solving: bool,
    solution: Option<String>,
    written_solution: Option<String>,
    routes: Vec<Route>,
    /// The moves of the route that was asked for, if it is still among them.
    route: Option<String>,
    notes: Vec<String>,
    is_analysing: bool,
    par: Option<usize>,
    is_playable: bool,
    controls: Controls,
    tick_ms: Option<u128>,
    again_ms: u128,
    rule_lines: Option<Vec<usize>>,
    #[serde(flatten)]
    scripts: Scripts,
    no_scripts_reason: Option<String>,
    locked: Vec<Point>,
    /// Where each row is written.
    #[serde(skip)]
    pub rows: Vec<TextRange>,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// The errors that are in no level.
    #[serde(skip)]
    pub game_errors: Vec<Finding>,
}

/// Describes a level. Absent while errors keep it from being drawn.
pub fn board(level: LevelRef<'_>, request: BoardRequest<'_>) -> Option<BoardView> {
    let (grid, document) = (level.grid(), &*level.analysis.document);
    let drawn = level.route_or_solution(request.route);
    let mut scene = grid.scene(level.outcome(), drawn.as_ref())?;
    // The route is drawn last, over the marks.
    let place = scene.overlays.len().saturating_sub(1);
    scene.overlays.splice(place..place, overlays(level.design()));
    let locked = level.locked_cells().unwrap_or_default();
    let spots = locked.iter().map(|&pos| (pos, String::new())).collect();
    scene.overlays.insert(0, Overlay { spots, ..Overlay::new("locked", "Locked cells", 0x14b8a6ff) });
    let scripts = scripts(level, request.rules_beside);
    let sprites = grid.sprites();
    let (width, height) = scene.board.size();
    let (verdict, is_solving) = verdict(level, request.asked).unzip();
    let palette = scene.palette.into_iter().map(|brush| BrushView {
        character: brush.character,
        name: brush.name,
        sprites: Sprite::stacked(&brush.objects, &sprites),
    });
    let opening = Opening::of(&*level);
    let presentation = level.presentation();
    let is_game_error = |finding: &&Finding| {
        finding.severity == Severity::Error
            && !level.range().meets(finding.range)
            && document.level_at(finding.range.start).is_none()
    };
    Some(BoardView {
        game: level.analysis.game()?.name(),
        name: level.title().unwrap_or(level.id()).to_owned(),
        level: level.index + 1,
        levels: document.level_count(),
        width,
        height,
        picture: Picture::new(grid, &scene.board),
        screen: opening.as_ref().and_then(|opening| opening.screen),
        opening: opening
            .filter(|opening| opening.board != scene.board)
            .map(|opening| Picture::new(grid, &opening.board)),
        background: presentation.background.map(|colour| colour.to_string()),
        text_colour: presentation.text_colour.map(|colour| colour.to_string()),
        messages_before: presentation.messages_before,
        messages_after: presentation.messages_after,
        cursor: request.cursor.and_then(|offset| grid.cell_at(offset)).map(Point::from),
        palette: palette.collect(),
        objects: scene.objects,
        sprites: sprites.into_iter().map(SpriteView::from).collect(),
        overlays: scene.overlays.into_iter().filter(|overlay| !overlay.is_empty()).map(OverlayView::from).collect(),
        verdict,
        is_solving: is_solving.unwrap_or(false),
        solution: level.solution().map(|solution| solution.moves.clone()),
        written_solution: level.written_solution(),
        routes: routes(level, level.solution(), level.design()),
        route: drawn.map(|drawn| drawn.moves).filter(|moves| request.route == Some(moves)),
        notes: notes(level.design()),
        is_analysing: level.design().is_pending,
        par: level.par(),
        is_playable: level.puzzle().is_some(),
        controls: presentation.controls,
        tick_ms: presentation.tick_interval.map(|interval| interval.as_millis()),
        again_ms: presentation.again_interval.as_millis(),
        rule_lines: document.has_rules().then(|| document.rule_lines().collect()),
        no_scripts_reason: scripts.as_ref().err().map(ToString::to_string),
        scripts: scripts.unwrap_or_default(),
        locked: locked.into_iter().map(Point::from).collect(),
        rows: scene.rows,
        findings: level.analysis.reported().filter(|finding| level.range().meets(finding.range)).cloned().collect(),
        game_errors: level.analysis.reported().filter(is_game_error).cloned().collect(),
    })
}

impl BoardView {
    /// Whether suggestions can be made for the level at all.
    pub fn has_scripts(&self) -> bool {
        self.no_scripts_reason.is_none()
    }

    /// The moves that show a finding, if they are among the routes.
    pub fn route_of(&self, finding: &Finding) -> Option<String> {
        let moves = finding.detail.get("moves")?.as_str()?;
        self.routes.iter().any(|route| route.moves == moves).then(|| moves.to_owned())
    }
}

#[derive(Serialize)]
struct BrushView {
    character: char,
    name: String,
    sprites: Vec<Object>,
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
