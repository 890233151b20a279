//! A solver for plain Sokoban, which searches over pushes and not over single moves.
//!
//! Every position that it discards is proven to be lost, so a search that runs out of positions proves that the level
//! has no solution.

mod board;
mod cells;
mod corrals;
mod deadlocks;
mod features;
mod layout;
mod matching;
mod meter;
mod paths;
mod plan;
mod positions;
mod route;
mod shorten;
mod shortest;
mod tree;

use self::board::Board;
use self::layout::Layout;
use self::meter::Meter;
use crate::base::{Dir, Grid, Pos};
use crate::search::{End, Limits, Search, Stop};

/// A level that is not yet solved, with as many crates as targets. The edge of the grid is a wall.
#[derive(Clone, Debug)]
pub struct Sokoban {
    pub floor: Grid<bool>,
    pub crates: Vec<Pos>,
    pub targets: Vec<Pos>,
    pub player: Pos,
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Route,
    Shortest { known: Option<&'a [u8]> },
}

impl Sokoban {
    /// Looks for any solution. Its moves are `Dir as u8`.
    pub fn find_route(&self, limits: &Limits) -> Search {
        self.search(Wanted::Route, limits)
    }

    /// Looks for a solution with the fewest moves, counting both steps and pushes. `known` is a solution that has
    /// already been found, and is returned if none is shorter.
    pub fn find_shortest(&self, known: Option<&[u8]>, limits: &Limits) -> Search {
        self.search(Wanted::Shortest { known }, limits)
    }

    fn search(&self, wanted: Wanted, limits: &Limits) -> Search {
        let meter = Meter::new(limits);
        let end = self.solve(wanted, &meter);
        meter.finish(end)
    }

    fn solve(&self, wanted: Wanted, meter: &Meter) -> Result<End, Stop> {
        if self.has_cornered_crate() {
            return Ok(End::Exhausted);
        }
        let Some(layout) = Layout::new(self, meter)? else { return Ok(End::Exhausted) };
        match layout.words() {
            1 => solve_sized::<1>(layout, wanted, meter),
            2..=4 => solve_sized::<4>(layout, wanted, meter),
            _ => solve_sized::<{ Layout::MOST_WORDS }>(layout, wanted, meter),
        }
    }

    /// Says whether a crate stands in a corner that is not a target. This settles most random levels at once.
    fn has_cornered_crate(&self) -> bool {
        let is_wall = |pos: Pos, dir| self.floor.get(pos.step(dir)) != Some(&true);
        let is_corner = |pos| {
            (is_wall(pos, Dir::Up) || is_wall(pos, Dir::Down)) && (is_wall(pos, Dir::Left) || is_wall(pos, Dir::Right))
        };
        self.crates.len() <= Layout::MOST_CRATES
            && self.crates.iter().any(|pos| is_corner(*pos) && !self.targets.contains(pos))
    }
}

fn solve_sized<const W: usize>(layout: Layout, wanted: Wanted, meter: &Meter) -> Result<End, Stop> {
    let board = Board::<W>::new(layout, meter);
    if !board.crates.is_subset(board.live) || board.crates.iter().any(|cell| board.is_stuck(board.crates, cell)) {
        return Ok(End::Exhausted);
    }
    match wanted {
        Wanted::Route => route::find(&board),
        Wanted::Shortest { known } => shortest::find(&board, known),
    }
}

#[cfg(test)]
mod tests;
