//! How crates and the player move on the numbered cells of a level.

use super::cells::{Cell, Cells, WALL};
use super::layout::{Layout, START};
use super::meter::Meter;
use crate::base::Dir;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stance {
    pub cell: Cell,
    pub side: Dir,
}

impl Stance {
    pub fn around(cell: Cell) -> impl Iterator<Item = Self> {
        Dir::ALL.into_iter().map(move |side| Self { cell, side })
    }
}

/// Takes one crate any distance, and leaves the player able to walk to a given side of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trip {
    pub from: Cell,
    pub to: Stance,
}

/// Where the crates are, and exactly where the player is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct State<const W: usize> {
    pub crates: Cells<W>,
    pub player: Cell,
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
        board.live = board.spread(Way::Pull, board.targets, board.floor);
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

    pub fn start(&self) -> State<W> {
        State { crates: self.crates, player: START }
    }

    /// Where a search of this way begins. A solved level may have the player in any region.
    pub fn starts(&self, way: Way) -> Vec<Position<W>> {
        let solved = |region| Position { crates: self.targets, region };
        match way {
            Way::Push => vec![self.position(self.crates, START)],
            Way::Pull => self.areas(self.floor - self.targets).map(solved).collect(),
        }
    }

    pub fn next(&self, cell: Cell, dir: Dir) -> Cell {
        self.neighbours[usize::from(cell)][dir as usize]
    }

    pub fn player(&self, stance: Stance) -> Cell {
        self.next(stance.cell, stance.side)
    }

    /// Where a push from this stance takes the crate.
    pub fn destination(&self, push: Stance) -> Cell {
        self.next(push.cell, push.side.opposite())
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

    /// The crates that the player can walk to and move.
    pub fn movable(&self, way: Way, position: Position<W>) -> Cells<W> {
        let free = self.floor - position.crates;
        let can_move = |stance| {
            self.meter.charge(12);
            position.region.contains(self.player(stance)) && self.advance(way, stance, &free).is_some()
        };
        position.crates.iter().filter(|&cell| Stance::around(cell).any(can_move)).collect()
    }

    /// The cells to which crates on `from` could be moved over `free`, if the player could jump to any side of them.
    pub fn spread(&self, way: Way, from: Cells<W>, free: Cells<W>) -> Cells<W> {
        let mut all = Cells::EMPTY;
        let mut frontier = from;
        while !frontier.is_empty() {
            all |= frontier;
            let mut next = Cells::EMPTY;
            for cell in frontier.iter() {
                self.meter.charge(50);
                let stances = Stance::around(cell).filter(|&stance| free.contains(self.player(stance)));
                stances.filter_map(|stance| self.advance(way, stance, &free)).for_each(|after| next.insert(after.cell));
            }
            frontier = next - all;
        }
        all
    }

    /// How many passages a crate on this cell closes, judging only by the eight cells around it.
    pub fn gaps_closed(&self, cell: Cell, free: &Cells<W>) -> usize {
        let ends_free_arc = |dir: &Dir| {
            let side = self.next(cell, *dir);
            let turn = dir.clockwise();
            free.contains(side) && !(free.contains(self.next(side, turn)) && free.contains(self.next(cell, turn)))
        };
        self.meter.charge(50);
        Dir::ALL.into_iter().filter(ends_free_arc).count().saturating_sub(1)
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
    fn walk(&self, from: Cell, to: Cell, free: Cells<W>, moves: &mut Vec<u8>) -> Option<()> {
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

    /// Walks the shortest way to a push and makes it, adding the moves to `moves`.
    pub fn push(&self, state: &mut State<W>, push: Stance, moves: &mut Vec<u8>) {
        self.meter.charge(150);
        let walked = self.walk(state.player, self.player(push), self.floor - state.crates, moves);
        walked.expect("a search only makes pushes that the player can walk to");
        moves.push(push.side.opposite() as u8);
        *state = State { crates: state.crates.without(push.cell).with(self.destination(push)), player: push.cell };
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
