//! Plans the order in which to fill the goals, and where to park the crates that cannot go straight to one.
//!
//! It solves an easier puzzle backwards from full goals: a crate disappears as soon as it could go back to where crates
//! come from. A plan only guides a search, and proves nothing.

use super::board::{Board, Position, Way};
use super::cells::{Cell, Cells, WALL};
use super::features::{FeatureQueue, Features, feature};
use super::paths::Paths;
use super::positions::Positions;
use crate::search::Stop;

/// One way to make a plan. No single way suits every level.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// The search for a plan settles for a part of one after this many positions.
    pub most_positions: usize,
    /// A crate disappears once it can go back to this percentage of the starting cells that could ever supply it.
    pub percent_of_sources: usize,
    /// Whether to park crates as near as possible, and not where they are least in the way.
    pub parks_near: bool,
}

pub struct Plan<const W: usize> {
    /// The cells that must hold crates at each stage, from the last stage to the first.
    stages: Vec<Cells<W>>,
    /// The cells of all the stages.
    cells: Cells<W>,
}

impl<const W: usize> Plan<W> {
    /// The plan to fill the goals in any order.
    pub fn unordered(goals: Cells<W>) -> Self {
        Self { stages: vec![goals], cells: goals }
    }

    pub fn new(board: &Board<W>, way: Way, recipe: Recipe) -> Result<Self, Stop> {
        let stages = Planner::new(board, way, recipe)?.stages()?;
        Ok(Self { cells: stages.iter().fold(Cells::EMPTY, |all, &stage| all | stage), stages })
    }

    /// Says whether a crate on this cell can make a difference to [`Self::stages_left`].
    pub fn uses(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    /// How many stages come after the latest one that these crates have reached. Before the first stage, each crate
    /// that it lacks counts as one more.
    pub fn stages_left(&self, crates: Cells<W>) -> u8 {
        let reached = self.stages.iter().position(|stage| stage.is_subset(crates));
        let lacking = || self.stages.last().map_or(0, |&first| (first - crates).len());
        feature(reached.unwrap_or_else(|| self.stages.len() + lacking()))
    }
}

/// A change to one crate of a stored position. The least is tried first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    features: Features,
    /// How many times a crate has been parked so far.
    parkings: u16,
    pushes: u16,
    parent: u32,
    from: Cell,
    /// Where the crate is parked, or `WALL` if it disappears.
    to: Cell,
    player: Cell,
}

struct Planner<'a, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    recipe: Recipe,
    paths: Paths<'a, W>,
    /// The cells where crates start, other than goals.
    sources: Cells<W>,
    /// For each cell, how many sources could send a lone crate there.
    suppliers: Vec<usize>,
    /// The cells that have a supplier.
    supplied: Cells<W>,
    positions: Positions<'a, W>,
    parents: Vec<Option<usize>>,
    queue: FeatureQueue<'a, Change>,
    /// The fewest crates left in any position, and the number of the first such position.
    best: (usize, usize),
}

impl<'a, const W: usize> Planner<'a, W> {
    fn new(board: &'a Board<'a, W>, way: Way, recipe: Recipe) -> Result<Self, Stop> {
        let sources = board.goals(way.opposite()) - board.goals(way);
        let mut paths = Paths::new(board);
        let mut suppliers = vec![0; board.size()];
        let mut supplied = Cells::EMPTY;
        for source in sources.iter() {
            board.meter.check()?;
            paths.explore(way, source, board.floor, board.floor, board.floor);
            paths.cells().iter().for_each(|cell| suppliers[usize::from(cell)] += 1);
            supplied |= paths.cells();
        }
        Ok(Self {
            board,
            way,
            recipe,
            paths,
            sources,
            suppliers,
            supplied,
            positions: Positions::new(board.meter),
            parents: Vec::new(),
            queue: FeatureQueue::new(board.meter),
            best: (usize::MAX, 0),
        })
    }

    /// The crates at each step from full goals to the emptiest position that is found.
    fn stages(mut self) -> Result<Vec<Cells<W>>, Stop> {
        let board = self.board;
        for position in board.starts(self.way.opposite()) {
            self.visit(position, None, 0)?;
        }
        while self.best.0 > 0 && self.parents.len() < self.recipe.most_positions && self.queue.next_turn() {
            let Some(Change { parkings, parent, from, to, player, .. }) = self.queue.pop() else { continue };
            let others = self.positions.get(parent as usize).0.without(from);
            let crates = if to == WALL { others } else { others.with(to) };
            self.visit(board.position(crates, player), Some(parent as usize), parkings)?;
        }
        let chain = std::iter::successors(Some(self.best.1), |&index| self.parents[index]);
        let mut stages: Vec<_> = chain.map(|index| self.positions.get(index).0).collect();
        stages.reverse();
        Ok(stages)
    }

    /// Stores a position. Queues the removal of one crate if one can disappear, and otherwise every way to park one.
    fn visit(&mut self, position: Position<W>, parent: Option<usize>, parkings: u16) -> Result<(), Stop> {
        let board = self.board;
        let Position { crates, region } = position;
        board.meter.check()?;
        let (index, is_new) = self.positions.insert(crates, region.player());
        if !is_new {
            return Ok(());
        }
        let left = (crates & self.supplied).len();
        self.parents.push(parent);
        if left < self.best.0 {
            self.best = (left, index);
        }
        let areas = board.areas(board.floor - crates).count();
        let mut changes = Vec::new();
        for from in board.movable(self.way.opposite(), position).iter() {
            board.meter.check()?;
            self.paths.explore(self.way.opposite(), from, region, board.floor - crates, self.supplied);
            if let Some(player) = self.exit(from) {
                changes.clear();
                changes.push(Change { parkings, parent: index as u32, from, to: WALL, player, ..Change::default() });
                break;
            }
            self.add_parkings(&mut changes, crates, from, areas, parkings);
        }
        self.queue.extend(self.features(crates, areas), changes.into_iter());
        Ok(())
    }

    /// Lists the places to park the explored crate of the position that was stored last.
    fn add_parkings(&self, changes: &mut Vec<Change>, crates: Cells<W>, from: Cell, areas: usize, parkings: u16) {
        for step in self.paths.steps().iter().filter(|step| step.pushes > 0) {
            self.board.meter.charge(150);
            let to = step.stance.cell;
            let mut change = Change {
                features: Features::default(),
                parkings: parkings.saturating_add(1),
                pushes: step.pushes,
                parent: self.parents.len() as u32 - 1,
                from,
                to,
                player: self.board.player(step.stance),
            };
            if !self.recipe.parks_near {
                change.features = self.features(crates.without(from).with(to), self.paths.areas_after(to, areas));
            }
            changes.push(change);
        }
    }

    /// How many crates are left, into how many areas they divide the floor, and how many of them are on goals.
    fn features(&self, crates: Cells<W>, areas: usize) -> Features {
        let count = |cells: Cells<W>| feature((crates & cells).len());
        (count(self.supplied), feature(areas), count(self.board.goals(self.way)))
    }

    /// Where the player ends after taking the explored crate to the farthest source, if it can go to enough of them.
    fn exit(&self, from: Cell) -> Option<Cell> {
        let needed = self.suppliers[usize::from(from)] * self.recipe.percent_of_sources / 100;
        let farthest = self.paths.steps().iter().rfind(|step| self.sources.contains(step.stance.cell))?;
        ((self.paths.cells() & self.sources).len() >= needed).then(|| self.board.player(farthest.stance))
    }
}
