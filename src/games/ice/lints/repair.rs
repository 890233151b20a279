//! Fixes that change one tile. Each takes a search, so they are only worked out when somebody asks.

use rayon::prelude::*;

use super::par::PAR_MISMATCH;
use super::solvability::{START_BLOCKED, UNSOLVABLE};
use crate::base::{Finding, Fix, Pos};
use crate::games::ice::engine::solver;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{End, Limits};

const MOST_FIXES: usize = 4;
/// No fixes are searched for in a grid with more cells than this. The work grows with the square of the cells, and the
/// game's own levels have no more than 625.
const MOST_CELLS: usize = 2_500;

pub fn fixes(file: &IceFile, finding: &Finding, limits: &Limits) -> Vec<Fix> {
    let must_meet_par = finding.lint == &PAR_MISMATCH;
    let is_repairable = must_meet_par || [&UNSOLVABLE, &START_BLOCKED].contains(&finding.lint);
    let Some(level) = file.level().filter(|level| is_repairable && level.grid.cells().len() <= MOST_CELLS) else {
        return Vec::new();
    };
    let changeable =
        || level.grid.iter().filter(|(_, tile)| !matches!(tile, Tile::Start | Tile::Goal | Tile::Warp | Tile::Plate));
    let edits = [Tile::Wall, Tile::Ice, Tile::Dirt]
        .into_iter()
        .flat_map(|new| changeable().filter(move |(_, old)| **old != new).map(move |(pos, _)| (pos, new)));
    let limits =
        Limits { moves: if must_meet_par { file.par.unwrap_or(usize::MAX) } else { usize::MAX }, ..limits.clone() };
    let mut repairs: Vec<_> = Vec::from_iter(edits)
        .into_par_iter()
        .filter_map(|(pos, new)| Some((pos, new, length_with(level, pos, new, &limits)?)))
        .collect();
    repairs.retain(|&(.., length)| !must_meet_par || Some(length) == file.par);
    // Prefer the length nearest to par. Without a par, prefer the longest, which keeps most of the puzzle.
    repairs.sort_by_key(|&(.., length)| length.abs_diff(file.par.unwrap_or(usize::MAX)));
    let fix = |(pos, new, length): (Pos, Tile, usize)| {
        let old = level.grid[pos].words();
        let article = if new == Tile::Wall { "a " } else { "" };
        let change = match (level.grid[pos], new) {
            (Tile::Ice, _) => format!("Add {article}{} at {pos}", new.words()),
            (_, Tile::Ice) => format!("Remove the {old} at {pos}"),
            _ => format!("Turn the {old} at {pos} into {article}{}", new.words()),
        };
        Fix::new(format!("{change}: solvable in {length}"), file.paint([pos], new))
    };
    repairs.into_iter().take(MOST_FIXES).map(fix).collect()
}

fn length_with(level: &IceLevel, pos: Pos, tile: Tile, limits: &Limits) -> Option<usize> {
    limits.check_time().ok()?;
    let mut level = level.clone();
    level.grid[pos] = tile;
    match solver::shortest(level, limits) {
        End::Won { moves, .. } => Some(moves.len()),
        _ => None,
    }
}
