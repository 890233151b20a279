//! Answers the requests with which a client draws, plays and paints a level.

use std::sync::Arc;

use tower_lsp_server::ls_types::WorkspaceEdit;

use super::ext::{
    BoardFinding, BoardParams, BoardResult, EditParams, LevelsParams, LevelsResult, ListedLevel, PathMark, PathResult,
    PlayParams, Target, Versioned,
};
use super::snapshot::Snapshot;
use super::to_proto;
use crate::base::Finding;
use crate::ide::{self, BoardRequest, Error, LastRun, LevelsRequest, PlayState, Point};
use crate::model::PathCell;
use crate::search::Monitor;

pub fn board(snapshot: &Snapshot, params: &BoardParams, rules_beside: Option<&str>) -> Option<BoardResult> {
    let (target, route) = (&params.target, params.route.as_deref());
    let cursor = target.position.map(|position| snapshot.offset(position));
    let level = snapshot.level(target).ok()?;
    let view = ide::board(level, BoardRequest { cursor, rules_beside, asked: &snapshot.asked, route })?;
    let finding = |finding: &Finding| BoardFinding {
        severity: finding.severity.name(),
        rule: finding.lint.id,
        message: finding.message.clone(),
        range: snapshot.range(finding.range),
        cells: finding.cells.iter().copied().map(Point::from).collect(),
        moves: view.route_of(finding),
        can_mend: view.has_scripts() && level.can_mend(finding.lint),
    };
    Some(BoardResult {
        version: snapshot.version,
        row_ranges: view.rows.iter().map(|&row| snapshot.range(row)).collect(),
        findings: view.findings.iter().map(finding).collect(),
        game_errors: view.game_errors.iter().map(finding).collect(),
        view,
    })
}

pub fn levels(snapshot: &Snapshot, params: &LevelsParams) -> Option<LevelsResult> {
    let request = LevelsRequest { pictures: &params.pictures, in_view: snapshot.level_in_view, asked: &snapshot.asked };
    let mut view = ide::levels(&snapshot.analysis, &request)?;
    let levels = view.levels.drain(..).map(|summary| ListedLevel { range: snapshot.range(summary.range), summary });
    Some(LevelsResult { version: snapshot.version, levels: levels.collect(), view })
}

pub fn path(snapshot: &Snapshot, target: &Target) -> Option<PathResult> {
    let (solution, cells) = ide::solution_path(snapshot.level(target).ok()?)?;
    let mark = |PathCell { pos, range, number, dir, is_turn, is_blank }| PathMark {
        range: snapshot.range(range),
        point: pos.into(),
        number,
        arrow: dir.arrow(),
        is_turn,
        is_blank,
    };
    Some(PathResult {
        version: snapshot.version,
        moves: solution.moves.clone(),
        marks: cells.into_iter().map(mark).collect(),
    })
}

pub fn play(
    snapshot: &Snapshot,
    params: &PlayParams,
    last: &LastRun,
    monitor: &Arc<Monitor>,
) -> Result<Versioned<PlayState>, Error> {
    let limits = snapshot.normal_limits(monitor)?;
    Ok(Versioned {
        version: snapshot.version,
        answer: ide::play(snapshot.level(&params.target)?, &params.request, &limits, last)?,
    })
}

pub fn edit(snapshot: &Snapshot, params: &EditParams, monitor: &Arc<Monitor>) -> Result<Option<WorkspaceEdit>, Error> {
    let edits = ide::edit(snapshot.level(&params.target)?, &params.edit, monitor)?;
    Ok((!edits.is_empty()).then(|| to_proto::edit(snapshot, &edits)))
}
