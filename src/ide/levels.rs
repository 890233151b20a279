//! All the levels of a file at a glance.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::LevelRef;
use super::lenses::verdict;
use super::level::body_range;
use super::picture::{Cells, Opening, SpriteView, cells};
use crate::base::{Board, Severity, TextRange};
use crate::model::Sprite;
use crate::workspace::Analysis;

pub struct LevelsRequest<'a> {
    /// The numbers of the levels to draw, from 1. Drawing one may take an opening turn, so a client asks for few.
    pub pictures: &'a [usize],
    /// The index of the level in view.
    pub in_view: usize,
    /// The keys of the levels that are being solved because the user asked.
    pub asked: &'a [u128],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelsView {
    in_view: usize,
    can_arrange: bool,
    sprites: Vec<SpriteView>,
    background: Option<String>,
    /// Left out of the JSON, since each front end counts their ranges in its own way.
    #[serde(skip)]
    pub levels: Vec<LevelSummary>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelSummary {
    level: usize,
    verdict: Option<String>,
    status: &'static str,
    severity: Option<&'static str>,
    picture_key: String,
    cells: Option<Cells>,
    /// From its first row to its end.
    #[serde(skip)]
    pub range: TextRange,
}

/// Absent for a file that holds no level.
pub fn levels(analysis: &Analysis, request: &LevelsRequest<'_>) -> Option<LevelsView> {
    let document = &analysis.document;
    let first = document.levels().next()?;
    let sprites = first.grid().sprites();
    let presentation = first.presentation();
    let mut severities = vec![Severity::Hint; document.level_count()];
    for finding in analysis.reported() {
        if let Some(index) = document.level_at(finding.range.start) {
            severities[index] = severities[index].min(finding.severity);
        }
    }
    let summary = |(index, severity): (usize, Severity)| {
        let level = LevelRef { analysis, index };
        let (verdict, is_solving) = verdict(level, request.asked).unzip();
        let mut hasher = DefaultHasher::new();
        // A puzzle's key covers all that decides the opening, but a game without a solver has none.
        let written = if level.key().is_some() { None } else { level.grid().board() };
        (level.key(), written, presentation.camera).hash(&mut hasher);
        LevelSummary {
            level: index + 1,
            verdict,
            status: status(level, is_solving == Some(true)),
            severity: (severity != Severity::Hint).then(|| severity.name()),
            picture_key: format!("{:x}", hasher.finish()),
            cells: if request.pictures.contains(&(index + 1)) { thumbnail(level, &sprites) } else { None },
            range: body_range(&*level),
        }
    };
    Some(LevelsView {
        in_view: request.in_view + 1,
        can_arrange: document.can_arrange(),
        levels: severities.into_iter().enumerate().map(summary).collect(),
        background: presentation.background.map(|colour| colour.to_string()),
        sprites: sprites.into_iter().map(SpriteView::from).collect(),
    })
}

fn status(level: LevelRef<'_>, is_solving: bool) -> &'static str {
    match level.outcome() {
        _ if level.key().is_none() => "unplayable",
        _ if is_solving && level.solution().is_none() => "solving",
        Some(outcome) => outcome.verdict.name(),
        None => "unknown",
    }
}

fn thumbnail(level: LevelRef<'_>, sprites: &[Sprite]) -> Option<Cells> {
    let board = match Opening::of(&*level) {
        Some(Opening { board, screen: Some(screen) }) => {
            Board::from_fn(screen.width, screen.height, |pos, objects| objects.extend(board.at(screen.on_board(pos))))
        }
        Some(opening) => opening.board,
        None => level.grid().board()?,
    };
    Some(cells(&board, sprites))
}
