//! Numbers the cells of a level that the player could ever get to.

use super::Sokoban;
use super::cells::{Cell, WALL};
use super::meter::Meter;
use crate::base::{Dir, Pos};
use crate::search::Stop;

/// The cell where the player starts.
pub const START: Cell = 1;

/// The numbered cells of a level, before the size of its sets is chosen.
pub struct Layout {
    pub neighbours: Vec<[Cell; 4]>,
    pub crates: Vec<Cell>,
    pub targets: Vec<Cell>,
}

impl Layout {
    pub const MOST_WORDS: usize = 16;
    pub const MOST_CRATES: usize = 128;

    /// Numbers the cells. Returns `None` if the part that is walled off from the player is not already solved.
    pub fn new(level: &Sokoban, meter: &Meter) -> Result<Option<Self>, Stop> {
        meter.charge(600 + level.floor.cells().len() + 100 * level.crates.len());
        meter.check()?;
        let capacity = (level.floor.cells().len() + 1).min(64 * Self::MOST_WORDS);
        let mut numbers = level.floor.map(|_| WALL);
        let mut positions = Vec::with_capacity(capacity);
        let mut neighbours = Vec::with_capacity(capacity);
        numbers[level.player] = START;
        positions.extend([level.player; 2]);
        neighbours.push([WALL; 4]);
        while let Some(&pos) = positions.get(neighbours.len()) {
            if positions.len() > 64 * Self::MOST_WORDS {
                return Err(Stop::Memory);
            }
            meter.charge(60);
            neighbours.push(Dir::ALL.map(|dir| {
                let Some(next) = level.floor.neighbour(pos, dir).filter(|&next| level.floor[next]) else { return WALL };
                if numbers[next] == WALL {
                    numbers[next] = positions.len() as Cell;
                    positions.push(next);
                }
                numbers[next]
            }));
        }
        let outside = |all: &[Pos]| {
            let mut outside: Vec<_> = all.iter().copied().filter(|&pos| numbers[pos] == WALL).collect();
            outside.sort_unstable();
            outside
        };
        if outside(&level.crates) != outside(&level.targets) {
            return Ok(None);
        }
        let inside = |all: &[Pos]| all.iter().map(|&pos| numbers[pos]).filter(|&cell| cell != WALL).collect();
        let layout = Self { neighbours, crates: inside(&level.crates), targets: inside(&level.targets) };
        if layout.crates.len() > Self::MOST_CRATES { Err(Stop::Memory) } else { Ok(Some(layout)) }
    }

    /// How many words a set of these cells needs.
    pub fn words(&self) -> usize {
        self.neighbours.len().div_ceil(64)
    }
}
