//! The requests with which a client draws, plays and paints a level.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::WorkspaceEdit;

use super::commands::Target;
use super::snapshot::Snapshot;
use super::to_proto;
use crate::base::{Board, Finding, Pos, Reshape};
use crate::model::{Arrow, Brush, Key, Outcome, Overlay, Request, Shape, Sprite, Status, Verdict};
use crate::search::{Algorithm, Limits};

/// A held key sends ever longer runs, so this is far more than a person presses.
const MOST_KEYS: usize = 100_000;

#[derive(Deserialize)]
pub struct PlayParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(default)]
    keys: String,
    seed: Option<String>,
    #[serde(default)]
    solve: bool,
}

#[derive(Deserialize)]
pub struct EditParams {
    #[serde(flatten)]
    pub target: Target,
    #[serde(flatten)]
    edit: Edit,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    Paint { character: char, cells: Vec<Point> },
    AddRow(usize),
    AddColumn(usize),
    RemoveRow(usize),
    RemoveColumn(usize),
    Solution(String),
}

#[derive(Deserialize)]
struct Point {
    x: usize,
    y: usize,
}

pub fn point(Pos { x, y }: Pos) -> Value {
    json!({"x": x, "y": y})
}

/// Adds a board to an answer.
pub fn with_board(mut answer: Value, snapshot: &Snapshot, board: &Board) -> Value {
    let (document, sprites) = (&snapshot.analysis.document, snapshot.analysis.document.sprites());
    answer["cells"] = json!(Vec::from_iter(board.map(|objects| Sprite::stacked(objects, &sprites)).rows()));
    answer["glyphs"] = document.glyphs(board).lines().into();
    answer
}

pub fn board(snapshot: &Snapshot, target: &Target, own_rules: Option<&str>) -> Option<Value> {
    let (analysis, index) = (&snapshot.analysis, target.level(snapshot)?);
    let (document, outcome) = (&analysis.document, analysis.context.outcome(index));
    let (scene, sprites, level) = (document.scene(index, outcome)?, document.sprites(), &document.levels()[index]);
    let cursor = target.position.and_then(|position| document.cell_at(snapshot.offset(position)));
    let brush = |Brush { character, name, objects }: &Brush| json!({"character": character, "name": name, "sprites": Sprite::stacked(objects, &sprites)});
    let finding = |finding: &Finding| {
        json!({
            "severity": finding.severity.name(), "rule": finding.lint.id, "message": finding.message,
            "range": snapshot.range(finding.range), "cells": Vec::from_iter(finding.cells.iter().copied().map(point)),
        })
    };
    let (verdict, is_solving) = analysis.verdict(index, |key| snapshot.asked.contains(&key)).unzip();
    let scripts =
        analysis.scripts(index, own_rules).into_iter().map(|(name, purpose)| json!({"name": name, "purpose": purpose}));
    let answer = json!({
        "version": snapshot.version,
        "game": analysis.game()?.name(),
        "name": document.title().unwrap_or(&level.id),
        "level": index + 1,
        "levels": document.levels().len(),
        "width": scene.board.size().0,
        "height": scene.board.size().1,
        "rowRanges": Vec::from_iter(scene.rows.iter().map(|&row| snapshot.range(row))),
        "cursor": cursor.filter(|&(level, _)| level == index).map(|(_, pos)| point(pos)),
        "sprites": Vec::from_iter(sprites.iter().map(sprite)),
        "palette": Vec::from_iter(scene.palette.iter().map(brush)),
        "overlays": Vec::from_iter(scene.overlays.iter().filter(|overlay| !overlay.is_empty()).map(overlay)),
        "findings": Vec::from_iter(analysis.reported().filter(|finding| level.range.meets(finding.range)).map(finding)),
        "verdict": verdict,
        "isSolving": is_solving.unwrap_or(false),
        "solution": outcome.and_then(Outcome::solution).map(|solution| &solution.moves),
        "par": document.par(index),
        "isPlayable": level.puzzle.is_some(),
        "scripts": Vec::from_iter(scripts),
    });
    Some(with_board(answer, snapshot, &scene.board))
}

fn sprite(Sprite { name, glyph, colour, shapes, .. }: &Sprite) -> Value {
    let shape =
        |Shape { path, colour, stroke }: &Shape| json!({"path": path, "colour": colour.to_string(), "stroke": stroke});
    json!({"name": name, "glyph": glyph, "colour": colour.to_string(), "shapes": Vec::from_iter(shapes.iter().map(shape))})
}

fn overlay(Overlay { id, title, colour, is_spoiler, is_usual, spots, arrows }: &Overlay) -> Value {
    let spots = spots.iter().map(|(Pos { x, y }, label)| json!({"x": x, "y": y, "label": label}));
    let arrows = arrows.iter().map(|&Arrow { from, to, number, is_jump }| json!({"from": point(from), "to": point(to), "move": number, "isJump": is_jump}));
    json!({
        "id": id, "title": title, "colour": colour.to_string(), "isSpoiler": is_spoiler, "isUsual": is_usual,
        "spots": Vec::from_iter(spots), "arrows": Vec::from_iter(arrows),
    })
}

pub fn play(snapshot: &Snapshot, params: &PlayParams, limits: Limits) -> Result<Value, String> {
    let (document, level) =
        (&snapshot.analysis.document, params.target.level(snapshot).ok_or("there is no level here")?);
    let mut play = document
        .play(level, params.seed.as_deref().unwrap_or("0"))
        .ok_or("this level cannot be played until its errors are mended")?;
    if params.keys.len() > MOST_KEYS {
        return Err(format!("a run is limited to {MOST_KEYS} keys"));
    }
    for key in Key::read_all(&params.keys)? {
        limits.check_time().map_err(|_| "the request was cancelled")?;
        play.press(key)?;
    }
    let (status, par) = (play.status(), document.par(level));
    let cause = if let Status::Lost(cause) = status { Some(cause) } else { None };
    let answer = json!({"version": snapshot.version, "status": status.name(), "cause": cause, "moves": play.moves(), "par": par, "health": play.health()});
    let mut answer = with_board(answer, snapshot, &play.board());
    if params.solve && status != Status::Won {
        let (made, verdict) =
            (play.moves().len(), play.solve(&Request { algorithm: Algorithm::Auto, limits, review: false }).verdict);
        let moves = if let Verdict::Solved(solution) = &verdict { Some(&solution.moves) } else { None };
        answer["outlook"] = json!({"status": verdict.name(), "moves": moves, "text": verdict.outlook(made, par)});
    }
    Ok(answer)
}

pub fn edit(snapshot: &Snapshot, params: &EditParams) -> Result<Option<WorkspaceEdit>, String> {
    let (analysis, level) = (&snapshot.analysis, params.target.level(snapshot).ok_or("there is no level here")?);
    let edits = match params.edit {
        Edit::Paint { character, ref cells } => {
            analysis.paint(level, cells.iter().map(|&Point { x, y }| Pos::new(x, y)), character)?
        }
        Edit::AddRow(y) => analysis.reshape(level, Reshape::AddRow(y))?,
        Edit::AddColumn(x) => analysis.reshape(level, Reshape::AddColumn(x))?,
        Edit::RemoveRow(y) => analysis.reshape(level, Reshape::RemoveRow(y))?,
        Edit::RemoveColumn(x) => analysis.reshape(level, Reshape::RemoveColumn(x))?,
        Edit::Solution(ref moves) => analysis.save_solution(level, moves)?,
    };
    Ok((!edits.is_empty()).then(|| to_proto::edit(snapshot, &edits)))
}
