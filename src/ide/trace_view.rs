//! A trace and an explanation in the form that a client draws.

use serde::Serialize;

use super::picture::{Cells, cells};
use super::{LevelRef, Point};
use crate::base::{Board, Object, Pos};
use crate::model::{ChangedCell, Clue, MoveTrace, Screen, Sprite, TraceStep, TraceStepKind};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TraceView {
    title: String,
    cells: Cells,
    glyphs: Vec<String>,
    steps: Vec<StepView>,
    is_cut: bool,
}

#[derive(Serialize)]
struct StepView {
    kind: &'static str,
    turn: usize,
    line: Option<usize>,
    text: String,
    details: Vec<String>,
    cells: Vec<Point>,
    changes: Vec<ChangeView>,
    moves: Vec<MoveView>,
    screen: Option<Screen>,
}

#[derive(Serialize)]
struct ChangeView {
    #[serde(flatten)]
    point: Point,
    sprites: Vec<Object>,
    glyph: char,
    movements: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveView {
    #[serde(flatten)]
    point: Point,
    direction: &'static str,
    is_blocked: bool,
}

#[derive(Serialize)]
pub struct ClueView {
    text: String,
    line: Option<usize>,
    step: Option<usize>,
    cells: Vec<Point>,
    culprit: Option<Point>,
}

impl TraceView {
    pub fn new(level: LevelRef<'_>, MoveTrace { title, start, player, steps, is_cut, .. }: MoveTrace) -> Self {
        let (grid, presentation) = (level.grid(), level.presentation());
        let sprites = grid.sprites();
        // Glyphs are given for whole boards, so all the changed cells are laid out as one row.
        let changed: Vec<_> = steps.iter().flat_map(|step| &step.changes).collect();
        let row = Board::from_fn(changed.len(), 1, |pos, objects| objects.extend(&changed[pos.x].objects));
        let glyphs = grid.glyphs(&row);
        let mut glyphs = glyphs.cells().iter().copied();

        let own_screen = presentation.screen(player, start.size());
        let screen = |cells: &[Pos]| match (own_screen, cells.first()) {
            (Some(screen), Some(&first)) if !screen.contains(first) => presentation.screen(Some(first), start.size()),
            _ => own_screen,
        };
        let change = |(ChangedCell { pos, objects, movements }, glyph)| ChangeView {
            point: pos.into(),
            sprites: Sprite::stacked(&objects, &sprites),
            glyph,
            movements,
        };
        let step = |TraceStep { kind, turn, text, details, changes }| {
            let (line, cells, moves) = match &kind {
                TraceStepKind::Rule { line, cells, .. } => (Some(*line), &cells[..], &[][..]),
                TraceStepKind::Movement(moves) => (None, &[][..], &moves[..]),
                _ => (None, &[][..], &[][..]),
            };
            let moves = moves.iter().map(|attempt| MoveView {
                point: attempt.from.into(),
                direction: attempt.direction.name(),
                is_blocked: attempt.is_blocked,
            });
            StepView {
                kind: kind.name(),
                turn,
                line,
                text,
                details,
                cells: points(cells),
                changes: changes.into_iter().zip(&mut glyphs).map(change).collect(),
                moves: moves.collect(),
                screen: screen(cells),
            }
        };
        let steps = steps.into_iter().map(step).collect();
        Self { title, cells: cells(&start, &sprites), glyphs: grid.glyphs(&start).lines(), steps, is_cut }
    }
}

impl From<Clue> for ClueView {
    fn from(Clue { text, line, step, cells, culprit }: Clue) -> Self {
        Self { text, line, step, cells: points(&cells), culprit: culprit.map(Point::from) }
    }
}

fn points(cells: &[Pos]) -> Vec<Point> {
    cells.iter().copied().map(Point::from).collect()
}
