//! Reshapes a grid, and keeps its solution winning.

use crate::base::{Dir, Grid, Pos, Refusal, Reshape, TextEdit};
use crate::games::ice::engine::Run;
use crate::games::ice::engine::solver::IcePuzzle;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::{WrittenMove, letter_of};
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Puzzle, Request};
use crate::search::Limits;

/// The budget for finding a new solution. It is small because code actions are worked out whenever the cursor moves.
const STATES: usize = 20_000;

pub fn reshape(file: &IceFile, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let grid = file.rows.grid().ok_or("the grid has errors")?;
    let inner = Pos::new(1, 1);
    let (wall, ice) = file
        .character_for(Tile::Wall, inner)
        .zip(file.character_for(Tile::Ice, inner))
        .ok_or("the legend lacks wall or ice")?;
    let reshaped = reshape.fill(&grid, |character| file.legend.tile(character) == Some(Tile::Wall), wall, ice);
    let safe = file.legend.tile(' ').and_then(|tile| file.character_for(tile, Pos::new(0, 0))).unwrap_or(' ');
    let is_edge = |pos: Pos| file.rows.is_block && (pos.x == 0 || pos.x + 1 == reshaped.width());
    let reshaped = Grid::from_fn(reshaped.width(), reshaped.height(), |pos| {
        if reshaped[pos] == ' ' && is_edge(pos) { safe } else { reshaped[pos] }
    });
    let mut edits = file.rows.reshape(&file.source, reshape, &reshaped);
    edits.extend(solution(file, reshape, &reshaped).into_iter().flatten());
    Ok(edits)
}

/// The edits that keep the written solution winning after a reshape, if it needs any and they can be found.
fn solution(file: &IceFile, reshape: Reshape, grid: &Grid<char>) -> Option<Vec<TextEdit>> {
    let moves = file.solution.as_ref()?;
    if Reshape::SYMMETRIES.contains(&reshape) {
        return Some(
            moves.iter().filter_map(|written| rewrite_move(file, written, reshape.turn(written.dir))).collect(),
        );
    }
    let before = file.level()?;
    let after = IceLevel::new(grid, &file.legend, before.health)?;
    let wins = |level: &IceLevel| Run::new(level).wins(moves.iter().map(|written| written.dir));
    if !wins(before) || wins(&after) {
        return None;
    }
    let outcome = IcePuzzle::new(after).solve(&Request::verdict(Limits::states(STATES)));
    Some(Vec::from_iter(file.set("solution", &outcome.solution()?.moves)))
}

/// The edit that changes a written move to `dir`, in the same notation and letter case.
fn rewrite_move(file: &IceFile, written: &WrittenMove, dir: Dir) -> Option<TextEdit> {
    let old = &file.source.text()[written.range];
    let new = match old.len() {
        _ if !old.is_ascii() => dir.arrow().to_string(),
        1 => letter_of(dir).to_string(),
        _ => dir.name().to_owned(),
    };
    let new = if old.chars().any(char::is_lowercase) { new.to_lowercase() } else { new.to_uppercase() };
    (dir != written.dir).then(|| TextEdit::replace(written.range, new))
}
