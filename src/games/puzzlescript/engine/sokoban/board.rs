//! The part of a level that the player can get to, with its cells numbered, and how crates and the player move on it.

use super::Sokoban;
use super::cells::{Cell, Cells, WALL};
use super::meter::Meter;
use crate::base::{Dir, Pos};
use crate::search::Stop;

/// The cell where the player starts.
pub const START: Cell = 1;

/// The numbered cells of a level, before the size of its sets is chosen.
pub struct Layout {
    neighbours: Vec<[Cell; 4]>,
    crates: Vec<Cell>,
    targets: Vec<Cell>,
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

/// Whether a search plays forwards from the start, or backwards from the solved level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn opposite(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }
}

/// A crate's cell, and the side of it on which the player stands. A push or a pull leaves the side as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    pub cell: Cell,
    pub side: Dir,
}

impl Stance {
    pub fn around(cell: Cell) -> impl Iterator<Item = Self> {
        Dir::ALL.into_iter().map(move |side| Self { cell, side })
    }
}

/// Where the crates are, and the region in which the player can walk without moving one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position<const W: usize> {
    pub crates: Cells<W>,
    pub region: Cells<W>,
}

pub struct Board<'a, const W: usize> {
    pub meter: &'a Meter<'a>,
    pub floor: Cells<W>,
    /// Where the crates start.
    pub crates: Cells<W>,
    pub targets: Cells<W>,
    /// The cells from which a crate might be pushed to a target.
    pub live: Cells<W>,
    neighbours: Vec<[Cell; 4]>,
    adjacent: Vec<Cells<W>>,
}

impl<'a, const W: usize> Board<'a, W> {
    pub fn new(layout: Layout, meter: &'a Meter<'a>) -> Self {
        let Layout { neighbours, crates, targets } = layout;
        meter.charge(60 * neighbours.len());
        let mut board = Self {
            meter,
            floor: (START..neighbours.len() as Cell).collect(),
            crates: Cells::from_iter(crates),
            targets: Cells::from_iter(targets),
            live: Cells::EMPTY,
            adjacent: neighbours.iter().map(|&cells| Cells::from_iter(cells).without(WALL)).collect(),
            neighbours,
        };
        let mut frontier = board.targets;
        while !frontier.is_empty() {
            board.live |= frontier;
            let pulls = frontier.iter().flat_map(Stance::around);
            let pulled = pulls.filter_map(|stance| board.advance(Way::Pull, stance, &board.floor));
            frontier = pulled.map(|stance| stance.cell).collect::<Cells<W>>() - board.live;
        }
        board
    }

    /// One more than the highest number of a cell.
    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    /// Where a search of this way must bring the crates.
    pub fn goals(&self, way: Way) -> Cells<W> {
        match way {
            Way::Push => self.targets,
            Way::Pull => self.crates,
        }
    }

    pub fn next(&self, cell: Cell, dir: Dir) -> Cell {
        self.neighbours[usize::from(cell)][dir as usize]
    }

    pub fn player(&self, stance: Stance) -> Cell {
        self.next(stance.cell, stance.side)
    }

    pub fn adjacent(&self, cell: Cell) -> Cells<W> {
        self.adjacent[usize::from(cell)]
    }

    /// The cells that are next to any of `cells`.
    pub fn border(&self, cells: Cells<W>) -> Cells<W> {
        let mut border = Cells::EMPTY;
        let mut count = 0;
        for (index, mut word) in cells.0.into_iter().enumerate() {
            while word != 0 {
                border |= self.adjacent[index * 64 + word.trailing_zeros() as usize];
                word &= word - 1;
                count += 1;
            }
        }
        self.meter.charge(16 + 10 * W + count * (4 + W / 2));
        border
    }

    /// Pushes or pulls a crate by one cell, if it and the player both end on cells of `free`.
    pub fn advance(&self, way: Way, stance: Stance, free: &Cells<W>) -> Option<Stance> {
        let dir = if way == Way::Push { stance.side.opposite() } else { stance.side };
        let after = Stance { cell: self.next(stance.cell, dir), ..stance };
        (free.contains(after.cell) && (way == Way::Push || free.contains(self.player(after)))).then_some(after)
    }

    /// The cells at no steps from `from`, then those at one step, and so on, walking only on `free`.
    pub fn rings(&self, from: Cell, mut free: Cells<W>) -> impl Iterator<Item = Cells<W>> {
        std::iter::successors(Some(Cells::of(from)), move |&ring| {
            free -= ring;
            Some(self.border(ring) & free).filter(|ring| !ring.is_empty())
        })
    }

    /// The cells of `free` that are connected to `from`.
    pub fn flood(&self, from: Cell, free: Cells<W>) -> Cells<W> {
        self.rings(from, free).fold(Cells::EMPTY, |all, ring| all | ring)
    }

    /// Splits a set into its connected parts.
    pub fn areas(&self, mut cells: Cells<W>) -> impl Iterator<Item = Cells<W>> {
        std::iter::from_fn(move || {
            let area = self.flood(cells.first()?, cells);
            cells -= area;
            Some(area)
        })
    }

    pub fn position(&self, crates: Cells<W>, player: Cell) -> Position<W> {
        Position { crates, region: self.flood(player, self.floor - crates) }
    }

    /// Adds a shortest walk to `moves`. Returns `None` if there is no walk.
    pub fn walk(&self, from: Cell, to: Cell, free: Cells<W>, moves: &mut Vec<u8>) -> Option<()> {
        let mut rings = Vec::new();
        self.rings(to, free).inspect(|&ring| rings.push(ring)).find(|ring| ring.contains(from))?;
        let mut cell = from;
        for ring in rings.iter().rev().skip(1) {
            let dir = Dir::ALL.into_iter().find(|&dir| ring.contains(self.next(cell, dir)))?;
            moves.push(dir as u8);
            cell = self.next(cell, dir);
        }
        Some(())
    }

    /// The moves that make these pushes from the start, with the shortest walks between them.
    pub fn moves(&self, pushes: &[Stance]) -> Vec<u8> {
        let mut moves = Vec::new();
        let mut free = self.floor - self.crates;
        let mut player = START;
        for &push in pushes {
            self.walk(player, self.player(push), free, &mut moves).expect("the player can walk to each push");
            moves.push(push.side.opposite() as u8);
            free = free.with(push.cell).without(self.next(push.cell, push.side.opposite()));
            player = push.cell;
        }
        moves
    }

    /// The largest part of `crates` in which none can be pushed to a live cell before another of them has moved.
    pub fn frozen(&self, mut crates: Cells<W>) -> Cells<W> {
        let mut pending = crates;
        while let Some(cell) = pending.first() {
            self.meter.charge(40);
            pending.remove(cell);
            if self.is_movable(&crates, cell) {
                crates.remove(cell);
                pending |= self.adjacent(cell) & crates;
            }
        }
        crates
    }

    /// Says whether the crate at `cell` is in a group that can never move, and that is not all on targets.
    pub fn is_stuck(&self, crates: Cells<W>, cell: Cell) -> bool {
        !self.is_movable(&crates, cell) && !self.frozen(self.flood(cell, crates)).is_subset(self.targets)
    }

    fn is_movable(&self, crates: &Cells<W>, cell: Cell) -> bool {
        let is_free = |cell| cell != WALL && !crates.contains(cell);
        let is_open = |a, b| is_free(a) && is_free(b) && (self.live.contains(a) || self.live.contains(b));
        let [up, down, left, right] = self.neighbours[usize::from(cell)];
        is_open(up, down) || is_open(left, right)
    }
}
