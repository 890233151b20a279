//! The facts about a solved level that the design lints check. None depends on its declared difficulty.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::decoration::Decoration;
use super::paths::{Paths, Step};
use crate::base::{Dir, Pos};
use crate::games::ice::engine::PreparedLevel;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{End, Layers, Limits, Stop};

/// Figures about a level's shortest solutions. A player may take any of them, so each figure is the worst over all.
#[derive(Clone, Debug)]
pub struct Review {
    /// The smallest set of quadrants that a solution touches, with a bit for each.
    pub fewest_quadrants: Witness<u8>,
    /// The direction that a solution uses most, and how many moves go in it.
    pub most_in_a_direction: Witness<(Dir, usize)>,
    /// The axis that a solution uses most (`true` for vertical), and how many moves go along it.
    pub most_on_an_axis: Witness<(bool, usize)>,
    /// A solution that uses at most two directions.
    pub in_two_directions: Option<String>,
    /// The fewest moves of a solution that begin at a fork, if that is under a quarter of them.
    pub too_few_forks: Option<Witness<usize>>,
    /// The cells where deceptive moves end. Such a move ends nearer the goal, but kills or leaves the solutions.
    /// Nearness counts rows plus columns. A fatal move ends on what kills, and a warp on its exit.
    pub deceptive_ends: BTreeSet<Pos>,
    /// The first and last cell of each deceptive move's slide.
    pub deceptive_moves: BTreeSet<(Pos, Pos)>,
    /// The warps, rocks and plate that a solution can do without.
    pub unused: Vec<Witness<Pos>>,
    pub decoration: Decoration,
    /// Whether every search for [`Self::too_few_forks`] and [`Self::decoration`] ran to its end.
    pub is_complete: bool,
}

/// A figure, with a shortest solution that shows it.
#[derive(Clone, Debug)]
pub struct Witness<T> {
    pub value: T,
    pub moves: String,
}

impl<T> Witness<T> {
    fn new(value: T, route: &[Step]) -> Self {
        Self { value, moves: letters(route.iter().map(|step| step.dir)) }
    }
}

impl Review {
    /// Reviews the shortest solutions. `layers` are from a breadth-first search of the level, to any depth, and
    /// `states` is how many it took to solve.
    pub fn new(
        prepared: &Arc<PreparedLevel>,
        paths: &Paths<'_>,
        layers: Layers,
        states: usize,
        limits: &Limits,
    ) -> Self {
        let level = &*prepared.level;
        let most = |counts: &dyn Fn(Dir) -> bool| {
            let (others, route) = paths.fewest(|step| !counts(step.dir));
            Witness::new(paths.length - others, &route)
        };
        let in_directions = Dir::ALL.map(|dir| (dir, most(&|other| other == dir)));
        let on_axes = [true, false].map(|vertical| (vertical, most(&|dir| dir.is_vertical() == vertical)));
        let mut pairs = Dir::ALL.into_iter().flat_map(|a| Dir::ALL.map(|b| [a, b])).filter(|[a, b]| a < b);
        let in_two_directions = pairs.find_map(|pair| paths.avoiding(|step| !pair.contains(&step.dir)));
        let forks = too_few_forks(prepared, paths, layers, limits);
        let is_nearer = |step: &Step| step.end.manhattan(level.goal) < step.from.manhattan(level.goal);
        let deceptive: Vec<_> = paths.steps().filter(|step| step.strays && is_nearer(step)).collect();
        let decoration = Decoration::find(level, paths, states, limits);
        Self {
            fewest_quadrants: fewest_quadrants(level, paths),
            most_in_a_direction: greatest(in_directions),
            most_on_an_axis: greatest(on_axes),
            in_two_directions: in_two_directions.map(|route| Witness::new((), &route).moves),
            deceptive_ends: deceptive.iter().map(|step| step.end).collect(),
            deceptive_moves: deceptive.iter().map(|step| (step.from, step.entry)).collect(),
            unused: unused(level, paths),
            is_complete: forks.is_ok() && decoration.is_complete,
            decoration,
            too_few_forks: forks.ok().flatten(),
        }
    }
}

fn greatest<T, const N: usize>(tallies: [(T, Witness<usize>); N]) -> Witness<(T, usize)> {
    let (which, tally) = tallies.into_iter().max_by_key(|(_, tally)| tally.value).expect("there are directions");
    Witness { value: (which, tally.value), moves: tally.moves }
}

fn fewest_quadrants(level: &IceLevel, paths: &Paths<'_>) -> Witness<u8> {
    // A straight line touches no quadrant that its two ends do not.
    let touched = |step: &Step| level.quadrant(step.from) | level.quadrant(step.entry) | level.quadrant(step.end);
    let mut sets: Vec<u8> = (0..16).collect();
    sets.sort_by_key(|set| set.count_ones());
    let within = |set: u8| Some(Witness::new(set, &paths.avoiding(|step| touched(step) & !set != 0)?));
    sets.into_iter().find_map(within).expect("every solution stays within the four quadrants")
}

/// Finds the solution with the fewest forks, if under a quarter of its moves begin at one.
///
/// Telling a fork takes every state up to its depth. Most solutions have enough forks early on, so the breadth-first
/// search is only taken deeper while the answer is in doubt.
fn too_few_forks(
    prepared: &Arc<PreparedLevel>,
    paths: &Paths<'_>,
    mut layers: Layers,
    limits: &Limits,
) -> Result<Option<Witness<usize>>, Stop> {
    let mut states = layers.layer(layers.deepest()).end;
    let mut last_stop = None;
    loop {
        let forks = paths.forks(&layers);
        let (fewest, route) = paths.fewest(|step| forks[step.node] == Some(true));
        if fewest * 4 >= paths.length {
            return Ok(None);
        }
        if route.iter().all(|step| forks[step.node].is_some()) {
            return Ok(Some(Witness::new(fewest, &route)));
        }
        if let Some(stop) = last_stop {
            return Err(stop);
        }
        drop(layers);
        states = states.saturating_mul(4).min(limits.states);
        let search;
        (search, layers) = prepared.breadth_first(&Limits { states, ..limits.clone() });
        if let End::Stopped { stop, .. } = search.end {
            last_stop = (stop != Stop::States || states == limits.states).then_some(stop);
        }
    }
}

fn unused(level: &IceLevel, paths: &Paths<'_>) -> Vec<Witness<Pos>> {
    // Most rocks and warps of a crowded level are never touched, and need no pass over the graph.
    let touched: HashSet<_> = paths.steps().map(|step| step.entry).collect();
    let canonical = paths.canonical();
    let without = |cells: &[Pos], uses: &dyn Fn(&Step) -> bool| {
        if cells.iter().any(|cell| touched.contains(cell)) {
            Some(Witness::new(cells[0], &paths.avoiding(|step| cells.contains(&step.entry) && uses(step))?))
        } else {
            Some(Witness::new(cells[0], &canonical))
        }
    };
    let warps = level.warps.iter().filter_map(|pair| without(pair, &|_| true));
    // The first push from a rock's first cell can only be of that rock.
    let rocks = level.grid.find_all(Tile::Rock).filter_map(|rock| without(&[rock], &|step| step.pushed));
    let barrier = level.find(Tile::Barrier);
    let plate = level.find(Tile::Plate).and_then(|plate| {
        Some(Witness::new(plate, &paths.avoiding(|step| barrier.is_some_and(|barrier| step.crosses(barrier)))?))
    });
    warps.chain(rocks).chain(plate).collect()
}
