//! Lower bounds on the moves left that count the pushes which bring a rock to where it helps.
//!
//! A *shortcut* is a move that a rock ends early, and that beats every way to the goal without rocks. A solution is
//! either no shorter than those ways, or it takes a shortcut. The bound follows the rock of the last shortcut exactly,
//! and relaxes the rest as [`LowerBounds`] does, with the barrier open. Any rock may be that one, so the least counts.

use super::lower_bounds::{LowerBounds, rock_places};
use crate::base::{Dir, Grid, Pos};
use crate::games::ice::engine::{Cell, Engine};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{Limits, Stop};

/// Stands for the bound where the goal cannot be reached.
const NEVER: u8 = u8::MAX;
/// Greater bounds are rounded down to this.
const FARTHEST: u8 = NEVER - 1;
/// Rows are padded to a multiple of this, so that loops over them are all in vector instructions.
const CHUNK: usize = 32;

/// The bounds for each pair of a cell for the player and a cell for one rock.
pub struct RockBounds {
    /// The number of each cell that is not a wall. The tables go by these numbers.
    numbers: Vec<u16>,
    /// The moves left from each cell if there were no rocks.
    without_rocks: Vec<u8>,
    /// The moves left by a shortcut, with a row for each cell of the player and a column for each cell of the rock.
    by_shortcut: Vec<u8>,
    row_length: usize,
}

impl RockBounds {
    /// How many bytes the bounds of a level take. The time to work them out grows in step.
    pub fn bytes(level: &IceLevel) -> usize {
        level.grid.cells().iter().filter(|&&tile| tile != Tile::Wall).count().saturating_pow(2)
    }

    /// Starts from the shortcuts, and lowers the bounds of the moves before them until none changes.
    pub fn new(level: &IceLevel, engine: &Engine, limits: &Limits) -> Result<Self, Stop> {
        let floor = Floor::new(level);
        let mut numbers = vec![0; engine.cell_count()];
        for &pos in &floor.cells {
            numbers[engine.cell(pos) as usize] = floor.numbers[pos] as u16;
        }
        let rockless = LowerBounds::with_rocks_on(&level.grid.map(|_| false), level, engine);
        let rockless_at = |&pos: &Pos| rockless.moves_left(engine.cell(pos), true).map_or(NEVER, rounded_down);
        let without_rocks = floor.cells.iter().map(rockless_at).collect();
        let row_length = floor.cells.len().next_multiple_of(CHUNK);
        let by_shortcut = vec![NEVER; floor.cells.len() * row_length];
        let mut bounds = Self { numbers, without_rocks, by_shortcut, row_length };
        bounds.add_shortcuts(&floor);
        let crossings = floor.crossings();
        while bounds.relax(&crossings) {
            limits.check_time()?;
        }
        Ok(bounds)
    }

    /// The bound for a state, or `None` if the goal cannot be reached.
    #[inline(always)]
    pub fn moves_left(&self, player: Cell, rocks: impl Iterator<Item = Cell>) -> Option<u8> {
        let number = |cell: Cell| usize::from(self.numbers[cell as usize]);
        let row = self.row(number(player));
        let mut least = self.without_rocks[number(player)];
        for rock in rocks {
            least = least.min(row[number(rock)]);
        }
        (least != NEVER).then_some(least)
    }

    #[inline(always)]
    fn row(&self, player: usize) -> &[u8] {
        &self.by_shortcut[player * self.row_length..][..self.row_length]
    }

    fn row_mut(&mut self, player: usize) -> &mut [u8] {
        &mut self.by_shortcut[player * self.row_length..][..self.row_length]
    }

    fn add_shortcuts(&mut self, floor: &Floor<'_>) {
        for &end in floor.cells.iter().filter(|&&end| floor.level.grid[end].is_slippery()) {
            let moves = one_more(self.without_rocks[floor.numbers[end]]);
            if moves == NEVER {
                continue;
            }
            for dir in Dir::ALL {
                for rock in floor.rocks_that_stop_on(end, dir) {
                    for player in floor.origins(end, dir) {
                        if moves < self.without_rocks[player] {
                            let bound = &mut self.row_mut(player)[floor.numbers[rock]];
                            *bound = moves.min(*bound);
                        }
                    }
                }
            }
        }
    }

    /// Tries every move once, for all cells of the rock together, and says whether that lowered any bound.
    fn relax(&mut self, crossings: &[Crossing]) -> bool {
        let mut has_changed = false;
        // For each cell of the rock, the least bound where the current slide can end.
        let mut at_end = vec![NEVER; self.row_length];
        for &Crossing { from, into, end, pushed_to, slides_on } in crossings {
            if !slides_on {
                at_end.fill(NEVER);
            }
            if let Some(end) = end {
                for (least, &bound) in at_end.iter_mut().zip(self.row(end)) {
                    *least = bound.min(*least);
                }
            }
            at_end[into] = pushed_to.map_or(NEVER, |behind| self.row(into)[behind]);
            let mut changes = 0;
            for (bound, &after) in self.row_mut(from).iter_mut().zip(&at_end) {
                let least = one_more(after).min(*bound);
                changes |= least ^ *bound;
                *bound = least;
            }
            has_changed |= changes != 0;
        }
        has_changed
    }
}

/// Fits a bound into a byte, and leaves the greatest byte to stand for a dead state.
pub fn rounded_down(moves: u32) -> u8 {
    moves.min(FARTHEST.into()) as u8
}

/// The bound one move earlier.
fn one_more(bound: u8) -> u8 {
    bound.saturating_add(1).min(FARTHEST).max(bound)
}

/// A slide's step from one cell into the next.
struct Crossing {
    from: usize,
    into: usize,
    /// Where the move can end after this step, if the rock that is followed stays in place.
    end: Option<usize>,
    /// Where this step would push a rock.
    pushed_to: Option<usize>,
    slides_on: bool,
}

/// The cells of a level that are not walls, numbered in reading order.
struct Floor<'a> {
    level: &'a IceLevel,
    cells: Vec<Pos>,
    numbers: Grid<usize>,
    rock_places: Grid<bool>,
}

impl<'a> Floor<'a> {
    fn new(level: &'a IceLevel) -> Self {
        let cells: Vec<_> = level.grid.iter().filter(|&(_, &tile)| tile != Tile::Wall).map(|(pos, _)| pos).collect();
        let mut numbers = level.grid.map(|_| 0);
        for (number, &pos) in cells.iter().enumerate() {
            numbers[pos] = number;
        }
        Self { level, cells, numbers, rock_places: rock_places(level) }
    }

    /// Every step of a slide. One that the slide can go on from comes right after the step that it goes on with.
    fn crossings(&self) -> Vec<Crossing> {
        let mut crossings = Vec::with_capacity(4 * self.cells.len());
        for dir in [Dir::Up, Dir::Left, Dir::Down, Dir::Right] {
            for &last in self.cells.iter().filter(|pos| self.level.is_wall(pos.step(dir))) {
                let line = std::iter::successors(Some(last), |&pos| self.before(pos, dir));
                crossings.extend(line.filter_map(|into| self.crossing(into, dir)));
            }
        }
        crossings
    }

    fn crossing(&self, into: Pos, dir: Dir) -> Option<Crossing> {
        let tile = self.level.grid[into];
        let is_at_wall = self.level.is_wall(into.step(dir));
        let end = match tile {
            Tile::Goal | Tile::Lava => None,
            Tile::Warp => self.level.partner(into),
            Tile::Dirt | Tile::Coals => Some(into),
            _ => (is_at_wall || self.rocks_that_stop_on(into, dir).next().is_some()).then_some(into),
        };
        Some(Crossing {
            from: self.numbers[self.before(into, dir)?],
            into: self.numbers[into],
            end: end.map(|end| self.numbers[end]),
            pushed_to: self.can_be_pushed(into, dir).then(|| self.numbers[into.step(dir)]),
            slides_on: tile.is_slippery() && !is_at_wall,
        })
    }

    /// The cells from which a slide can get to `end`.
    fn origins(&self, end: Pos, dir: Dir) -> impl Iterator<Item = usize> {
        let further = move |&pos: &Pos| self.before(pos, dir).filter(|_| self.level.grid[pos].is_slippery());
        std::iter::successors(self.before(end, dir), further).map(|pos| self.numbers[pos])
    }

    /// The cell that a slide comes from, unless that is a wall.
    fn before(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        Some(pos.step(dir.opposite())).filter(|&pos| !self.level.is_wall(pos))
    }

    /// The cells on which a rock could end a slide on `end`, by giving way or by being stuck.
    fn rocks_that_stop_on(&self, end: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        let ahead = end.step(dir);
        let may_be_stuck =
            self.may_hold_rock(ahead) && (!self.can_be_pushed(ahead, dir) || self.may_hold_rock(ahead.step(dir)));
        self.can_be_pushed(end, dir).then_some(end).into_iter().chain(may_be_stuck.then_some(ahead))
    }

    fn can_be_pushed(&self, rock: Pos, dir: Dir) -> bool {
        self.may_hold_rock(rock) && self.level.grid.get(rock.step(dir)).is_some_and(|tile| tile.is_plain())
    }

    fn may_hold_rock(&self, pos: Pos) -> bool {
        self.rock_places.get(pos) == Some(&true)
    }
}
