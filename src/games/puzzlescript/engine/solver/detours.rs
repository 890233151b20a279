//! Repairs the solution of a level that has been edited: it follows the old route, and searches only where that breaks.

use std::collections::HashMap;

use crate::base::Board;
use crate::games::puzzlescript::engine::reduced::ReducedSpace;
use crate::search::{Algorithm, Edge, End, Limits, Space, Stop, Successors, best_first, explore, hash};

/// The most states of one detour. A longer one is left to the search that does not need the shortest.
const MOST_STATES_A_DETOUR: usize = 20_000;

/// The boards that an old route passed, apart from the cells that have been edited since.
pub struct Trail {
    /// The bits of a plane that are compared.
    mask: Vec<u64>,
    /// How many words of a state hold its board.
    width: usize,
    /// For each board, by its hash, how many moves into the route it was last seen.
    places: HashMap<u64, usize>,
}

impl Trail {
    /// `states` are the old route's boards, from `old` on, as the space of the `new` level packs them.
    pub fn new(old: &Board, new: &Board, states: &[Vec<u64>]) -> Self {
        let (width, height) = new.size();
        let mut mask = vec![0; (width * height).div_ceil(64)];
        for (pos, _) in new.iter().filter(|&(pos, objects)| old.at(pos) == objects) {
            let cell = pos.x * height + pos.y;
            mask[cell / 64] |= 1 << (cell % 64);
        }
        let mut trail = Self { mask, width: states.first().map_or(0, Vec::len), places: HashMap::new() };
        trail.places = states.iter().map(|state| trail.hash(state)).zip(0..).collect();
        trail
    }

    fn hash(&self, state: &[u64]) -> u64 {
        let words = state.iter().take(self.width).zip(self.mask.iter().cycle());
        words.fold(0, |all, (word, mask)| hash(&[all, word & mask]))
    }

    /// Looks for a solution that keeps close to the trail. The space must not be walking.
    pub fn follow(&self, space: &mut dyn ReducedSpace, limits: &Limits) -> Option<Vec<u8>> {
        let start = space.start();
        let mut detour =
            Detour { space, trail: self, start: start.clone(), place: 0, met: None, all: Successors::default() };
        let mut route = Vec::new();
        let mut limits = limits.clone();
        loop {
            let short = Limits { states: limits.states.min(MOST_STATES_A_DETOUR), ..limits.clone() };
            let search = best_first(&mut detour, Algorithm::AStar, &short);
            limits.work -= search.work;
            let End::Won { moves, .. } = search.end else { break };
            route.extend(moves);
            let Some((place, state)) = detour.met.take() else { return Some(route) };
            (detour.place, detour.start) = (place, state);
        }
        // The trail is lost, or it no longer ends in a win, so the rest is searched for as a new level would be.
        let Detour { space, start: last, .. } = detour;
        space.set_start(&last);
        space.set_walking(true);
        let rest = (!route.is_empty()).then(|| explore(space, &limits).end);
        space.set_start(&start);
        let End::Won { moves, .. } = rest? else { return None };
        Some([route, moves].concat())
    }
}

/// The states around one that is on the trail. Its goal is a win, or else any state that is further along the trail.
struct Detour<'a> {
    space: &'a mut dyn ReducedSpace,
    trail: &'a Trail,
    start: Vec<u64>,
    /// How far along the trail the start is.
    place: usize,
    /// The later state of the trail that has been met, with its place.
    met: Option<(usize, Vec<u64>)>,
    all: Successors,
}

impl Space for Detour<'_> {
    fn width(&self) -> usize {
        self.start.len()
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        self.all.clear();
        self.space.expand(state, &mut self.all)?;
        successors.add_work(self.all.work());
        let place = |(edge, next): (Edge, _)| Some((*self.trail.places.get(&self.trail.hash(next))?, edge, next));
        let furthest = self.all.states(state.len()).filter_map(place).max_by_key(|&(place, ..)| place);
        match (self.all.goals().first(), furthest) {
            (Some(&win), _) => successors.push_goal(win),
            (None, Some((place, edge, next))) if place > self.place => {
                self.met = Some((place, next.to_vec()));
                successors.push_goal(edge);
            }
            _ => self.all.states(state.len()).for_each(|(edge, next)| successors.push(edge, next)),
        }
        Ok(())
    }

    fn is_dead(&mut self, _: &[u64]) -> bool {
        false
    }

    fn estimate(&mut self, _: &[u64]) -> u32 {
        1
    }

    fn estimate_is_lower_bound(&self) -> bool {
        true
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.space.board(state)
    }
}
