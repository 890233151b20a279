//! Lower bounds on the moves left. They come from a relaxed level, in which thin ice never breaks, coals never kill,
//! and the player may choose whether there is a rock on any cell that a rock could reach.

use std::collections::VecDeque;

use crate::base::{Dir, Grid, Pos};
use crate::games::ice::engine::{Cell, Engine};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;

pub struct LowerBounds {
    /// The bound for each cell, with the barrier closed and open. It is `None` if the goal cannot be reached.
    moves_left: Vec<[Option<u32>; 2]>,
    start: Cell,
}

impl LowerBounds {
    pub fn new(level: &IceLevel, engine: &Engine) -> Self {
        Self::with_rocks_on(&rock_places(level), level, engine)
    }

    /// Works out the bounds if a rock can only be on certain cells, by a breadth-first search backward from the goal.
    pub(super) fn with_rocks_on(rocks: &Grid<bool>, level: &IceLevel, engine: &Engine) -> Self {
        let grid = &level.grid;
        let mut moves_left = vec![[None; 2]; engine.cell_count()];
        // Each cell is swept once for each direction and barrier state, since the first sweep has the fewest moves.
        let mut swept = grid.map(|_| [[false; 2]; 4]);
        let mut queue = VecDeque::from([(level.goal, false, 0), (level.goal, true, 0)]);
        let mut sweeps = Vec::new();
        while let Some((end, is_open, moves)) = queue.pop_front() {
            for dir in Dir::ALL {
                let is_obstacle = |pos: Pos| grid.get(pos).is_none_or(|&tile| tile == Tile::Wall || rocks[pos]);
                match grid[end] {
                    Tile::Warp => sweeps.extend(level.partner(end).map(|entry| (entry, is_open))),
                    Tile::Goal | Tile::Dirt | Tile::Coals => sweeps.push((end, is_open)),
                    _ if rocks[end] || is_obstacle(end.step(dir)) => sweeps.push((end, is_open)),
                    _ => {}
                }
                while let Some((entered, is_open)) = sweeps.pop() {
                    let Some(from) = grid.neighbour(entered, dir.opposite()) else { continue };
                    let was_open: &[bool] = match (grid[entered], is_open) {
                        (Tile::Plate, true) => &[false, true],
                        (Tile::Plate | Tile::Barrier, false) => &[],
                        _ => &[is_open],
                    };
                    for &was_open in was_open {
                        let seen = &mut swept[from][dir as usize][usize::from(was_open)];
                        if matches!(grid[from], Tile::Wall | Tile::Lava | Tile::Goal) || std::mem::replace(seen, true) {
                            continue;
                        }
                        let slot = &mut moves_left[engine.cell(from) as usize][usize::from(was_open)];
                        if slot.is_none() {
                            *slot = Some(moves + 1);
                            queue.push_back((from, was_open, moves + 1));
                        }
                        if !matches!(grid[from], Tile::Dirt | Tile::Coals | Tile::Warp) {
                            sweeps.push((from, was_open));
                        }
                    }
                }
            }
        }
        Self { moves_left, start: engine.cell(level.start) }
    }

    #[inline(always)]
    pub fn moves_left(&self, player: Cell, is_open: bool) -> Option<u32> {
        self.moves_left[player as usize][usize::from(is_open)]
    }

    pub fn is_unreachable(&self) -> bool {
        self.moves_left(self.start, false).is_none()
    }
}

/// Every cell that a rock could be pushed to, if the player could get anywhere.
pub(super) fn rock_places(level: &IceLevel) -> Grid<bool> {
    let grid = &level.grid;
    let mut places = grid.map(|&tile| tile == Tile::Rock);
    let mut pending: Vec<_> = grid.find_all(Tile::Rock).collect();
    while let Some(rock) = pending.pop() {
        for dir in Dir::ALL {
            let pusher = grid.get(rock.step(dir.opposite()));
            let behind = rock.step(dir);
            let can_push = pusher.is_some_and(|tile| !matches!(tile, Tile::Wall | Tile::Lava | Tile::Goal));
            if can_push && grid.get(behind).is_some_and(|tile| tile.is_plain()) && !places[behind] {
                places[behind] = true;
                pending.push(behind);
            }
        }
    }
    places
}
