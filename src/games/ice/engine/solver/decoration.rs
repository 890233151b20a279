//! Finds the hazards that make no difference to a level: whole kinds, and single patches of the other kinds.

use std::collections::VecDeque;
use std::sync::Arc;

use super::lower_bounds::rock_places;
use super::paths::Paths;
use super::pruning::DeadStates;
use super::survey::Survey;
use crate::base::{Dir, Grid, Pos};
use crate::games::ice::engine::{Ending, PreparedLevel};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{Limits, Shortest, Stop};

/// The searches for all patches together may store this many states more than the search of the level itself did.
const STATES_FOR_PATCHES: usize = 20_000;

/// The hazards that are proven to be decoration. No move from a shortest solution ends on one, and turning it to ice
/// leaves the shortest length as it is.
#[derive(Clone, Debug)]
pub struct Decoration {
    pub kinds: Vec<Tile>,
    /// The patches of the kinds that matter elsewhere, each with its cells in reading order. Each was judged with all
    /// the others in place.
    pub patches: Vec<Vec<Pos>>,
    /// Whether no search was cut short by the caller's limits, so that larger ones would find no more.
    pub is_complete: bool,
}

impl Decoration {
    /// Judges the hazards of a level whose own search stored `states`.
    pub fn find(level: &IceLevel, paths: &Paths<'_>, states: usize, limits: &Limits) -> Self {
        let mut found = Self { kinds: Vec::new(), patches: Vec::new(), is_complete: true };
        let hazards: Vec<_> = Tile::HAZARDS.into_iter().filter(|&hazard| level.has(hazard)).collect();
        if hazards.is_empty() {
            return found;
        }
        let ends_a_move = move_ends(level, paths);
        let mut candidates = Vec::new();
        for hazard in hazards {
            let is_decorative = if level.grid.find_all(hazard).any(|pos| ends_a_move[pos]) {
                Ok(false)
            } else {
                keeps_length(level.replacing(hazard, Tile::Ice), paths.length, limits).0
            };
            match is_decorative {
                Ok(true) => found.kinds.push(hazard),
                Ok(false) => {
                    let patches = patches(&level.grid, hazard);
                    // A kind's only patch has just been judged.
                    if patches.len() > 1 {
                        candidates
                            .extend(patches.into_iter().filter(|patch| patch.iter().all(|&pos| !ends_a_move[pos])));
                    }
                }
                Err(_) => found.is_complete = false,
            }
        }
        if !candidates.is_empty() {
            found.judge_patches(level, candidates, paths.length, STATES_FOR_PATCHES + states, limits);
        }
        found
    }

    /// Keeps the patches that leave the shortest length as it is. Once the searches have used up `allowance`, only
    /// those that need none are judged.
    fn judge_patches(
        &mut self,
        level: &IceLevel,
        patches: Vec<Vec<Pos>>,
        length: usize,
        mut allowance: usize,
        limits: &Limits,
    ) {
        let first_touch = first_touches(level);
        for patch in patches {
            // Play is the same until the patch is touched, so it cannot allow a shorter win. If the winning move
            // touches it, it is thin ice that is crossed, which ice allows too.
            if patch.iter().all(|&pos| first_touch[pos].is_none_or(|number| number >= length)) {
                self.patches.push(patch);
                continue;
            }
            // Preparing a level costs about as much as a state for each cell.
            allowance = allowance.saturating_sub(level.grid.cells().len());
            if allowance == 0 {
                continue;
            }
            let mut without = level.clone();
            patch.iter().for_each(|&pos| without.grid[pos] = Tile::Ice);
            let (result, states) =
                keeps_length(without, length, &Limits { states: allowance.min(limits.states), ..limits.clone() });
            match result {
                Ok(true) => self.patches.push(patch),
                Ok(false) => {}
                Err(Stop::States) if allowance <= limits.states => allowance = 0,
                Err(_) => (self.is_complete, allowance) = (false, 0),
            }
            allowance = allowance.saturating_sub(states);
        }
    }
}

/// The cells where some move from a shortest solution ends, right or wrong. Thin ice counts only if the move kills.
fn move_ends(level: &IceLevel, paths: &Paths<'_>) -> Grid<bool> {
    let mut ends = level.grid.map(|_| false);
    for step in paths.steps() {
        ends[step.end] |= level.grid[step.end] != Tile::ThinIce || step.ending == Ending::Dies;
    }
    ends
}

/// Whether the shortest solution of a changed level still takes `length` moves, and how many states it took to tell.
fn keeps_length(changed: IceLevel, length: usize, limits: &Limits) -> (Result<bool, Stop>, usize) {
    let limits = Limits { moves: length, ..limits.clone() };
    let survey = Survey::pruned(&PreparedLevel::new(Arc::new(changed)), DeadStates::Skipped, &limits);
    let result = match survey.shortest {
        Shortest::Exactly(found) => Ok(found == length),
        Shortest::Unsolvable | Shortest::AtLeast(_, Stop::Moves) => Ok(false),
        Shortest::AtLeast(_, stop) => Err(stop),
    };
    (result, survey.states)
}

/// The groups of a tile's cells that are joined side to side.
fn patches(grid: &Grid<Tile>, tile: Tile) -> Vec<Vec<Pos>> {
    let mut is_left = grid.map(|&other| other == tile);
    let mut patches = Vec::new();
    for first in grid.find_all(tile) {
        let mut patch = Vec::new();
        let mut pending = vec![first];
        while let Some(pos) = pending.pop() {
            if std::mem::take(&mut is_left[pos]) {
                patch.push(pos);
                pending.extend(grid.neighbours(pos));
            }
        }
        if !patch.is_empty() {
            patch.sort_unstable();
            patches.push(patch);
        }
    }
    patches
}

/// For each cell, a lower bound on the number of the first move that enters it or pushes a rock against it.
///
/// It comes from a relaxed level, in which only lava kills and any cell that a rock could reach may or may not hold one.
fn first_touches(level: &IceLevel) -> Grid<Option<usize>> {
    let grid = &level.grid;
    let may_hold_rock = rock_places(level);
    let mut first_touch = grid.map(|_| None);
    // Each cell is left once in each direction, since the first time has the fewest moves.
    let mut was_left = grid.map(|_| [false; 4]);
    let mut stops = VecDeque::from([(level.start, 1)]);
    while let Some((from, number)) = stops.pop_front() {
        for dir in Dir::ALL {
            let mut at = from;
            while !std::mem::replace(&mut was_left[at][dir as usize], true) {
                let next = at.step(dir);
                if level.is_wall(next) {
                    stops.push_back((at, number + 1));
                    break;
                }
                first_touch[next].get_or_insert(number);
                if may_hold_rock[next] {
                    stops.extend([(at, number + 1), (next, number + 1)]);
                    if let Some(behind) = grid.neighbour(next, dir) {
                        first_touch[behind].get_or_insert(number);
                    }
                }
                match grid[next] {
                    Tile::Dirt | Tile::Coals => stops.push_back((next, number + 1)),
                    Tile::Warp => stops.extend(level.partner(next).map(|exit| (exit, number + 1))),
                    _ => {}
                }
                if !grid[next].is_slippery() {
                    break;
                }
                at = next;
            }
        }
    }
    first_touch
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{IcePuzzle, Review, shortest};
    use super::*;
    use crate::games::ice::syntax::tile::Legend;
    use crate::model::{Puzzle, Request};
    use crate::search::End;
    use crate::testing::seeded;

    fn level_of(width: usize, height: usize, cell: impl FnMut(Pos) -> char) -> IceLevel {
        IceLevel::new(&Grid::from_fn(width, height, cell), &Legend::default(), 20).unwrap()
    }

    fn decoration(level: &IceLevel, states: usize) -> Option<Decoration> {
        let outcome = IcePuzzle::new(level.clone()).solve(&Request::review(Limits::states(states)));
        Some(outcome.review::<Review>()?.decoration.clone())
    }

    fn length(level: IceLevel) -> Option<usize> {
        match shortest(level, &Limits::states(1_000_000)) {
            End::Won { moves, .. } => Some(moves.len()),
            _ => None,
        }
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn a_plain_search_confirms_every_patch(
            cells in prop::collection::vec(prop::sample::select(Vec::from_iter("______________###..X~~iiP".chars())), 36),
            goal in 1..36_usize,
        ) {
            let level = level_of(6, 6, |pos| match pos.y * 6 + pos.x {
                0 => 'S',
                index if index == goal => 'G',
                index => cells[index],
            });
            for patch in decoration(&level, 1_000_000).into_iter().flat_map(|found| found.patches) {
                let mut without = level.clone();
                patch.iter().for_each(|&pos| without.grid[pos] = Tile::Ice);
                prop_assert_eq!(length(without), length(level.clone()), "{:?}", patch);
            }
        }
    }

    #[test]
    fn sealed_patches_need_no_search() {
        let level = level_of(101, 101, |pos| match (pos.x, pos.y) {
            (0, 0) => 'S',
            (1, 0) => '.',
            (2, 0) => 'G',
            (x, y) if y > 1 && (x + y) % 2 == 0 => '.',
            _ => '#',
        });
        let found = decoration(&level, 10).unwrap();
        assert_eq!((found.patches.len(), found.is_complete), (5_000, true));
    }

    #[test]
    fn the_searches_for_patches_are_bounded() {
        // The player walks along the top row. The second move could turn down, and from there reach each lava cell.
        let level = level_of(60, 60, |pos| match (pos.x, pos.y) {
            (0, 0) => 'S',
            (59, 0) => 'G',
            (_, 0) | (1, _) => '.',
            (_, 1) => '~',
            (x, y) if x % 2 == 1 && y % 2 == 1 => '~',
            _ => '.',
        });
        let first_touch = first_touches(&level);
        let is_in_reach = |patch: &&Vec<Pos>| first_touch[patch[0]].is_some_and(|number| number < 59);
        assert!(patches(&level.grid, Tile::Lava).iter().filter(is_in_reach).count() > 300);
        let found = decoration(&level, 5_000_000).unwrap();
        assert!((1..=6).contains(&found.patches.iter().filter(is_in_reach).count()));
        assert!(found.is_complete);
    }
}
