//! A search that finds every shortest solution, and skips the states that are proven to be on none.
//!
//! A state's *total* is the moves that reach it plus a lower bound on the moves left. States are taken in order of
//! their totals, as in A*, until every state with the total of a win has been expanded.

use super::dominance::{Dominance, EarliestStates};
use super::store::{Store, hash};
use super::{Limits, Space, Stop, Successors};

/// How many waiting states are looked up together.
const BATCH_STATES: usize = 128;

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
        layers: PrunedLayers { store: Store::new(space.width()), by_depth: Vec::new() },
        earliest: EarliestStates::new(pruning),
        waiting: Waiting { by_total: Vec::new(), bytes: 0, longest: limits.moves, has_cut_a_route: false },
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
    /// The numbers of the states that were reached in each count of moves.
    by_depth: Vec<Vec<u32>>,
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
        self.by_depth[depth].iter().map(|&index| self.store.get(index as usize))
    }
}

/// A search under way, with the buffers for one batch.
struct PrunedSearch {
    layers: PrunedLayers,
    /// Absent if few or no states of the space dominate another.
    earliest: Option<EarliestStates>,
    waiting: Waiting,
    hashes: Vec<u64>,
    /// The number and depth of each new state of the current batch.
    admitted: Vec<(usize, u32)>,
    successors: Successors,
    successor_depths: Vec<u32>,
    work: u64,
}

impl PrunedSearch {
    fn run<S: Space>(&mut self, space: &mut S, pruning: &impl Pruning, limits: &Limits) -> Shortest {
        self.waiting.add(&space.start(), 0, pruning);
        let mut total = 0;
        while total < self.waiting.by_total.len() {
            match self.expand_all(total, space, pruning, limits) {
                Ok(true) => return Shortest::Exactly(total),
                Ok(false) => total += 1,
                Err(stop) => return Shortest::AtLeast(total, stop),
            }
        }
        if self.waiting.has_cut_a_route {
            Shortest::AtLeast(limits.moves + 1, Stop::Moves)
        } else {
            Shortest::Unsolvable
        }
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
        while !self.waiting.by_total[total].words.is_empty() {
            let list = std::mem::take(&mut self.waiting.by_total[total]);
            let batches = list.words.chunks(BATCH_STATES * width).zip(list.moves_left.chunks(BATCH_STATES));
            for (words, moves_left) in batches {
                limits.check(self.layers.store.len(), self.bytes_with(BATCH_STATES))?;
                let depths = moves_left.iter().map(|&moves_left| total as u32 - u32::from(moves_left));
                self.admit_batch(words, depths, space, pruning);
                limits.check_states(self.layers.store.len())?;
                self.expand_batch(space)?;
                has_won |= !self.successors.goals().is_empty();
                self.work += self.successors.work();
                limits.check_work(self.work)?;
                for ((_, next), &depth) in self.successors.states(width).zip(&self.successor_depths) {
                    self.waiting.add(next, depth, pruning);
                }
            }
            self.waiting.bytes -= list.bytes();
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
        let PrunedLayers { store, by_depth } = &mut self.layers;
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
            if let (index, true) = store.insert(state, hash) {
                if by_depth.len() == depth as usize {
                    by_depth.push(Vec::new());
                }
                by_depth[depth as usize].push(index as u32);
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
        store.bytes_with(more) + (store.len() + more) * size_of::<u32>() + earliest + self.waiting.bytes
    }
}

/// The successors that have not been looked up yet. Many never are, since their total exceeds the solution's length.
struct Waiting {
    by_total: Vec<StateList>,
    /// The memory that the lists have taken.
    bytes: usize,
    /// The greatest total that is kept.
    longest: usize,
    has_cut_a_route: bool,
}

/// The waiting states that have one total.
#[derive(Default)]
struct StateList {
    words: Vec<u64>,
    /// The bound of each state, which gives its depth in less room.
    moves_left: Vec<u8>,
}

impl StateList {
    fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>() + self.moves_left.capacity()
    }
}

impl Waiting {
    #[inline(always)]
    fn add(&mut self, state: &[u64], depth: u32, pruning: &impl Pruning) {
        let Some(moves_left) = pruning.moves_left(state) else { return };
        let total = depth as usize + usize::from(moves_left);
        if total > self.longest {
            self.has_cut_a_route = true;
            return;
        }
        if self.by_total.get(total).is_none_or(|list| list.moves_left.len() == list.moves_left.capacity()) {
            self.make_room(total, state.len());
        }
        let list = &mut self.by_total[total];
        // For the few words of a state, this is faster than a call of `memcpy`.
        for &word in state {
            list.words.push(word);
        }
        list.moves_left.push(moves_left);
    }

    #[cold]
    fn make_room(&mut self, total: usize, width: usize) {
        self.by_total.resize_with(self.by_total.len().max(total + 1), StateList::default);
        let list = &mut self.by_total[total];
        let (before, more) = (list.bytes(), BATCH_STATES + list.moves_left.len() / 4);
        list.words.reserve_exact(more * width);
        list.moves_left.reserve_exact(more);
        self.bytes += list.bytes() - before;
    }
}
