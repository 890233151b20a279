//! The facts about a solved level that the design lints check. None depends on its declared difficulty.

use std::collections::{BTreeSet, HashSet};

use super::paths::{Paths, Step};
use super::shortest;
use crate::base::{Dir, Pos};
use crate::games::ice::engine::Ending;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{End, Limits, Stop};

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
    pub fewest_forks: Witness<usize>,
    /// The cells where deceptive moves end. Such a move ends nearer the goal, but kills or leaves the solutions.
    pub deceptive_ends: BTreeSet<Pos>,
    /// The first and last cell of each deceptive move's slide.
    pub deceptive_moves: BTreeSet<(Pos, Pos)>,
    /// The warps, rocks and plate that a solution can do without.
    pub unused: Vec<Witness<Pos>>,
    pub decorative: Vec<Tile>,
    /// Whether every search for [`Self::decorative`] ran to its end.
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
    pub fn new(level: &IceLevel, paths: &Paths<'_>, limits: &Limits) -> Self {
        let most = |counts: &dyn Fn(Dir) -> bool| {
            let (others, route) = paths.fewest(|step| !counts(step.dir));
            Witness::new(paths.length - others, &route)
        };
        let in_directions = Dir::ALL.map(|dir| (dir, most(&|other| other == dir)));
        let on_axes = [true, false].map(|vertical| (vertical, most(&|dir| dir.is_vertical() == vertical)));
        let mut pairs = Dir::ALL.into_iter().flat_map(|a| Dir::ALL.map(|b| [a, b])).filter(|[a, b]| a < b);
        let in_two_directions = pairs.find_map(|pair| paths.avoiding(|step| !pair.contains(&step.dir)));
        let (forks, route) = paths.fewest(|step| step.at_fork);
        let is_nearer = |step: &Step| step.end.manhattan(level.goal) < step.from.manhattan(level.goal);
        let deceptive: Vec<_> = paths.steps().filter(|step| step.strays && is_nearer(step)).collect();
        let hazards = Tile::HAZARDS.map(|hazard| (hazard, is_decorative(level, paths, hazard, limits)));
        Self {
            fewest_quadrants: fewest_quadrants(level, paths),
            most_in_a_direction: greatest(in_directions),
            most_on_an_axis: greatest(on_axes),
            in_two_directions: in_two_directions.map(|route| Witness::new((), &route).moves),
            fewest_forks: Witness::new(forks, &route),
            deceptive_ends: deceptive.iter().map(|step| step.end).collect(),
            deceptive_moves: deceptive.iter().map(|step| (step.from, step.entry)).collect(),
            unused: unused(level, paths),
            decorative: hazards.iter().filter(|(_, found)| *found == Some(true)).map(|&(hazard, _)| hazard).collect(),
            is_complete: hazards.iter().all(|(_, found)| found.is_some()),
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

fn unused(level: &IceLevel, paths: &Paths<'_>) -> Vec<Witness<Pos>> {
    // Most rocks and warps of a crowded level are never touched, and need no pass over the graph.
    let touched: HashSet<_> = paths.steps().map(|step| step.entry).collect();
    let (_, canonical) = paths.fewest(|_| false);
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

/// Whether a kind of hazard makes no difference to the level. Returns `None` if the search of the level without it is
/// cut short.
fn is_decorative(level: &IceLevel, paths: &Paths<'_>, hazard: Tile, limits: &Limits) -> Option<bool> {
    let ends_on_hazard =
        |step: Step| level.grid[step.end] == hazard && (hazard != Tile::ThinIce || step.ending == Ending::Dies);
    if !level.has(hazard) || paths.steps().any(ends_on_hazard) {
        return Some(false);
    }
    match shortest(level.replacing(hazard, Tile::Ice), &Limits { moves: paths.length, ..limits.clone() }) {
        End::Won { moves, .. } => Some(moves.len() == paths.length),
        End::Exhausted | End::Stopped { stop: Stop::Moves, .. } => Some(false),
        End::Stopped { .. } => None,
    }
}
