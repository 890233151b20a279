//! A search that finds every shortest solution, and skips the states that are proven to be on none.
//!
//! A state's *total* is the moves that reach it plus a lower bound on the moves left. States are taken in order of
//! their totals, as in A*, until every state with the total of a win has been expanded.

use super::dominance::{Dominance, EarliestStates};
use super::store::{Store, hash};
use super::waiting::{BATCH_STATES, Batch, Waiting};
use super::{Limits, Space, Stop, Successors};

/// What a game knows about which of its states can be on a shortest solution.
pub trait Pruning: Dominance {
    /// A lower bound on the moves that win from a state, or `None` if no moves do. It must be at least 1, and no move
    /// may lower it by more than 1.
    fn moves_left(&self, state: &[u64]) -> Option<u8>;
}

/// What a search proved about the length of the shortest solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortest {
    Exactly(usize),
    Unsolvable,
    /// The search had to stop, and no solution is shorter than this.
    AtLeast(usize, Stop),
}

/// Finds the length of the shortest solutions, and returns the states seen on the way. Those include every state of
/// every shortest solution, at its true depth. Each edge of the space must cost 1.
pub fn pruned<S: Space>(space: &mut S, pruning: &impl Pruning, limits: &Limits) -> (Shortest, PrunedLayers) {
    let mut search = PrunedSearch {
        layers: PrunedLayers { store: Store::new(space.width()), by_depth: Vec::new(), next_at_depth: Vec::new() },
        earliest: EarliestStates::new(pruning),
        waiting: Waiting::new(space.width()),
        has_cut_a_route: false,
        hashes: Vec::new(),
        admitted: Vec::new(),
        successors: Successors::default(),
        successor_depths: Vec::new(),
        work: 0,
    };
    let shortest = search.run(space, pruning, limits);
    (shortest, search.layers)
}

/// The states that a pruned search expanded.
pub struct PrunedLayers {
    store: Store,
    /// The numbers of the first and the last state that were reached in each count of moves.
    by_depth: Vec<(u32, u32)>,
    /// For each state but those last ones, the next at its depth. One list is given back to the system more surely than
    /// one for each depth.
    next_at_depth: Vec<u32>,
}

impl PrunedLayers {
    pub fn state_count(&self) -> usize {
        self.store.len()
    }

    /// One more than the greatest depth of a state.
    pub fn layer_count(&self) -> usize {
        self.by_depth.len()
    }

    /// The states that were reached in `depth` moves.
    pub fn states_at(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        let (first, last) = self.by_depth[depth];
        let next = move |&index: &u32| (index != last).then(|| self.next_at_depth[index as usize]);
        std::iter::successors(Some(first), next).map(|index| self.store.get(index as usize))
    }

    /// Adds the state that was stored last to its layer, which is at most one beyond the deepest so far.
    fn link(&mut self, depth: u32) {
        let index = self.next_at_depth.len() as u32;
        self.next_at_depth.push(index);
        match self.by_depth.get_mut(depth as usize) {
            Some((_, last)) => self.next_at_depth[std::mem::replace(last, index) as usize] = index,
            None => self.by_depth.push((index, index)),
        }
    }
}

/// A search under way, with the buffers for one batch.
struct PrunedSearch {
    layers: PrunedLayers,
    /// Absent if few or no states of the space dominate another.
    earliest: Option<EarliestStates>,
    /// The successors that have not been looked up yet. Many never are, since their total exceeds the solution's length.
    waiting: Waiting,
    /// Whether a successor was left out because its total exceeds the limit on moves.
    has_cut_a_route: bool,
    hashes: Vec<u64>,
    /// The number and depth of each new state of the current batch.
    admitted: Vec<(usize, u32)>,
    successors: Successors,
    successor_depths: Vec<u32>,
    work: u64,
}

impl PrunedSearch {
    fn run<S: Space>(&mut self, space: &mut S, pruning: &impl Pruning, limits: &Limits) -> Shortest {
        self.has_cut_a_route = !enqueue(&mut self.waiting, &space.start(), 0, pruning, limits);
        let mut total = 0;
        while total < self.waiting.total_count() {
            match self.expand_all(total, space, pruning, limits) {
                Ok(true) => return Shortest::Exactly(total),
                Ok(false) => total += 1,
                Err(stop) => return Shortest::AtLeast(total, stop),
            }
        }
        if self.has_cut_a_route { Shortest::AtLeast(limits.moves + 1, Stop::Moves) } else { Shortest::Unsolvable }
    }

    /// Expands every state with one total, and says whether any has a winning move.
    fn expand_all<S: Space>(
        &mut self,
        total: usize,
        space: &mut S,
        pruning: &impl Pruning,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let width = space.width();
        let mut has_won = false;
        let mut batch = Batch::default();
        while self.waiting.pop(total, &mut batch) {
            limits.check(self.layers.store.len(), self.bytes_with(BATCH_STATES))?;
            let depths = batch.moves_left.iter().map(|&moves_left| total as u32 - u32::from(moves_left));
            self.admit_batch(&batch.words, depths, space, pruning);
            limits.check_states(self.layers.store.len())?;
            self.expand_batch(space)?;
            has_won |= !self.successors.goals().is_empty();
            self.work += self.successors.work();
            limits.check_work(self.work)?;
            for ((_, next), &depth) in self.successors.states(width).zip(&self.successor_depths) {
                self.has_cut_a_route |= !enqueue(&mut self.waiting, next, depth, pruning, limits);
            }
        }
        Ok(has_won)
    }

    /// Stores the states of a batch that are new and not dominated. No move lowers the total, so a state is first met
    /// at its least depth.
    #[inline(never)]
    fn admit_batch(
        &mut self,
        words: &[u64],
        depths: impl Iterator<Item = u32>,
        space: &impl Space,
        pruning: &impl Pruning,
    ) {
        let width = space.width();
        let store = &mut self.layers.store;
        let states = words.chunks_exact(width);
        self.hashes.clear();
        self.hashes.extend(states.clone().map(hash));
        store.reserve(self.hashes.len(), width);
        store.warm(&self.hashes, width);
        self.admitted.clear();
        for ((state, depth), &hash) in states.zip(depths).zip(&self.hashes) {
            if self.earliest.as_mut().is_some_and(|earliest| !earliest.admit(state, depth, pruning)) {
                continue;
            }
            if let (index, true) = self.layers.store.insert(state, hash) {
                self.layers.link(depth);
                self.admitted.push((index, depth));
            }
        }
        self.earliest.take_if(|earliest| earliest.seldom_helps());
    }

    /// Finds the successors of the states that were last admitted, and the depth of each.
    #[inline(never)]
    fn expand_batch<S: Space>(&mut self, space: &mut S) -> Result<(), Stop> {
        let width = space.width();
        self.successors.clear();
        self.successor_depths.clear();
        for &(index, depth) in &self.admitted {
            space.expand(self.layers.store.get_sized(index, width), &mut self.successors)?;
            self.successor_depths.resize(self.successors.states(width).len(), depth + 1);
        }
        Ok(())
    }

    /// The memory in use once there is room for `more` states.
    fn bytes_with(&self, more: usize) -> usize {
        let store = &self.layers.store;
        let earliest = self.earliest.as_ref().map_or(0, |earliest| earliest.bytes_with(more));
        store.bytes_with(more) + (store.len() + more) * size_of::<u32>() + earliest + self.waiting.bytes()
    }
}

/// Queues a state unless no moves win from it. Returns false if it is left out only because of the limit on moves.
#[inline(always)]
fn enqueue(waiting: &mut Waiting, state: &[u64], depth: u32, pruning: &impl Pruning, limits: &Limits) -> bool {
    let Some(moves_left) = pruning.moves_left(state) else { return true };
    let total = depth as usize + usize::from(moves_left);
    let is_short_enough = total <= limits.moves;
    if is_short_enough {
        waiting.push(total, state, moves_left);
    }
    is_short_enough
}
