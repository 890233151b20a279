//! Breadth-first search, which proves that a solution is the shortest or that there is none.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::store::{Store, hash};
use super::{End, Limits, Search, Space, Stop, Successors};

/// How many words of states are expanded before their successors are looked up together.
const BATCH_WORDS: usize = 128;
/// A layer with fewer batches is not worth waking other threads for.
const FEWEST_SHARED_BATCHES: usize = 64;
const BATCHES_A_ROUND: usize = 256;

/// The first state that has a winning move, with that move.
type Win = (usize, u8);

/// Finds the first of the shortest solutions, and returns the states seen on the way.
pub fn breadth_first<S: Space + Clone>(space: &mut S, limits: &Limits) -> (Search, Layers) {
    search(space, limits, true)
}

/// Visits every state that can be reached, whether or not a win is met. The flag says that none was left out.
pub fn reachable<S: Space + Clone>(space: &mut S, limits: &Limits) -> (Layers, bool) {
    let (search, layers) = search(space, limits, false);
    (layers, search.end == End::Exhausted)
}

fn search<S: Space + Clone>(space: &mut S, limits: &Limits, stops_at_win: bool) -> (Search, Layers) {
    let mut layers =
        Layers { store: Store::new(space.width()), starts: vec![0], batches: Vec::new(), work: 0, stops_at_win };
    let start = space.start();
    layers.store.insert(&start, hash(&start));
    let found = layers.explore(space, limits);
    let end = match found.and_then(|win| win.map(|(last, input)| layers.route(space, last, input)).transpose()) {
        Ok(Some(moves)) => End::Won { moves, is_shortest: space.has_unit_costs() },
        Ok(None) => End::Exhausted,
        Err(stop) => End::Stopped { lower_bound: layers.deepest() + 1, stop },
    };
    let states = layers.store.len().min(limits.states.max(1));
    (Search { end, states, work: layers.work.min(limits.work) }, layers)
}

/// What a batch of states leads to.
struct SuccessorBatch {
    first_parent: usize,
    successors: Successors,
    hashes: Vec<u64>,
    /// Anything but `Ok(None)` ends the search.
    ending: Result<Option<Win>, Stop>,
}

/// When the expansion of a batch ends early.
#[derive(Clone, Copy)]
struct Cutoff {
    at_win: bool,
    /// At least the work that the search has left, so that a batch which is cut here would have been refused anyway.
    at_work: u64,
}

impl SuccessorBatch {
    fn new() -> Self {
        Self { first_parent: 0, successors: Successors::default(), hashes: Vec::new(), ending: Ok(None) }
    }

    #[inline(always)]
    fn fill<S: Space>(&mut self, space: &mut S, first_parent: usize, parents: &[u64], cutoff: Cutoff) {
        let width = space.width();
        self.first_parent = first_parent;
        self.successors.clear();
        for (state, parent) in parents.chunks_exact(width).zip(first_parent..) {
            let expanded = space.expand(state, &mut self.successors);
            self.ending = match (self.successors.goals().first(), expanded) {
                (Some(goal), _) if cutoff.at_win => Ok(Some((parent, goal.input))),
                (_, Err(stop)) => Err(stop),
                _ if self.successors.work() > cutoff.at_work => Err(Stop::Work),
                _ => continue,
            };
            return;
        }
        self.ending = Ok(None);
        self.hashes.clear();
        self.hashes.extend(self.successors.words.chunks_exact(width).map(hash));
    }
}

impl Layers {
    fn explore<S: Space + Clone>(&mut self, space: &mut S, limits: &Limits) -> Result<Option<Win>, Stop> {
        let size = (BATCH_WORDS / space.width()).max(1);
        let mut batch = SuccessorBatch::new();
        let mut expander = None;
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.starts.push(layer.end);
            if self.deepest() >= limits.moves {
                return Err(Stop::Moves);
            }
            if layer.len() >= FEWEST_SHARED_BATCHES * size && self.may_use_all_cores(limits) {
                let expander = expander.get_or_insert_with(|| ParallelExpander::new(space));
                if let Some(win) = expander.expand(self, space, layer.clone(), size, limits)? {
                    return Ok(Some(win));
                }
            } else {
                for first in layer.clone().step_by(size) {
                    space.fill(
                        &mut batch,
                        first,
                        self.store.span(first..layer.end.min(first + size)),
                        self.cutoff(limits),
                    );
                    if let Some(win) = space.admit(self, &batch, limits)? {
                        return Ok(Some(win));
                    }
                }
            }
            layer = layer.end..self.store.len();
        }
        Ok(None)
    }

    /// Other cores run up to two rounds ahead, and that work is wasted if the limit is met. So it must be a small share.
    fn may_use_all_cores(&self, limits: &Limits) -> bool {
        let work_a_round = self.work / self.batches.len().max(1) as u64 * BATCHES_A_ROUND as u64;
        limits.uses_all_cores && work_a_round <= limits.work / 16 && rayon::current_num_threads() > 1
    }

    fn cutoff(&self, limits: &Limits) -> Cutoff {
        Cutoff { at_win: self.stops_at_win, at_work: limits.work - self.work }
    }

    /// Stores the new states of a batch, unless it ends the search.
    #[inline(always)]
    fn admit(&mut self, batch: &SuccessorBatch, width: usize, limits: &Limits) -> Result<Option<Win>, Stop> {
        self.work += batch.successors.work();
        limits.check_work(self.work)?;
        if batch.ending != Ok(None) {
            return batch.ending;
        }
        let Self { store, batches, .. } = self;
        let more = batch.hashes.len();
        limits.check(store.len(), store.bytes_with(more) + size_of_val(batches.as_slice()))?;
        batches.push(Batch { first_parent: batch.first_parent as u32, first_child: store.len() as u32 });
        store.reserve(more, width);
        store.warm(&batch.hashes, width);
        for (state, &hash) in batch.successors.words.chunks_exact(width).zip(&batch.hashes) {
            store.insert(state, hash);
        }
        limits.check_states(store.len()).map(|()| None)
    }
}

/// The two inner loops of a search, compiled for one space. Threads reach them by one dynamic call a batch, so that the
/// code which shares out the work is compiled only once.
trait BatchWorker: Send {
    fn fill(&mut self, batch: &mut SuccessorBatch, first_parent: usize, parents: &[u64], cutoff: Cutoff);

    fn admit(&self, layers: &mut Layers, batch: &SuccessorBatch, limits: &Limits) -> Result<Option<Win>, Stop>;
}

impl<S: Space> BatchWorker for S {
    #[inline(never)]
    fn fill(&mut self, batch: &mut SuccessorBatch, first_parent: usize, parents: &[u64], cutoff: Cutoff) {
        batch.fill(self, first_parent, parents, cutoff);
    }

    #[inline(never)]
    fn admit(&self, layers: &mut Layers, batch: &SuccessorBatch, limits: &Limits) -> Result<Option<Win>, Stop> {
        layers.admit(batch, self.width(), limits)
    }
}

/// Expands a round of batches on all cores while the last round is being stored. Batches are still stored one by one
/// and in order, so the result is just what one core would find.
struct ParallelExpander<'a> {
    /// One for each thread.
    workers: Vec<Mutex<Box<dyn BatchWorker + 'a>>>,
    width: usize,
    rounds: [Vec<SuccessorBatch>; 2],
    parents: Vec<u64>,
}

impl<'a> ParallelExpander<'a> {
    fn new<S: Space + Clone + 'a>(space: &S) -> Self {
        let workers = (0..rayon::current_num_threads()).map(|_| Mutex::new(Box::new(space.clone()) as _)).collect();
        Self { workers, width: space.width(), rounds: [Vec::new(), Vec::new()], parents: Vec::new() }
    }

    /// Expands a layer in batches of `size` states. `storer` is a worker that no thread expands with.
    fn expand(
        &mut self,
        layers: &mut Layers,
        storer: &mut dyn BatchWorker,
        layer: Range<usize>,
        size: usize,
        limits: &Limits,
    ) -> Result<Option<Win>, Stop> {
        let Self { workers, width, rounds: [ready, next], parents } = self;
        let mut first = layer.start;
        ready.clear();
        while first < layer.end || !ready.is_empty() {
            let round = first..layer.end.min(first + size * BATCHES_A_ROUND);
            parents.clear();
            parents.extend_from_slice(layers.store.span(round.clone()));
            next.resize_with(round.len().div_ceil(size), SuccessorBatch::new);
            let cutoff = layers.cutoff(limits);
            let fill = |(index, (batch, parents)): (usize, (&mut SuccessorBatch, &[u64]))| {
                let worker = &workers[rayon::current_thread_index().unwrap_or(0) % workers.len()];
                worker.lock().unwrap_or_else(PoisonError::into_inner).fill(
                    batch,
                    round.start + index * size,
                    parents,
                    cutoff,
                );
            };
            let (layers, storer) = (&mut *layers, &mut *storer);
            let (ending, ()) = rayon::join(
                || {
                    // Taking the unique reference lets it cross threads, which a shared one could not.
                    let storer: &mut dyn BatchWorker = storer;
                    ready.iter().map(|batch| storer.admit(layers, batch, limits)).find(|ending| *ending != Ok(None))
                },
                || {
                    next.par_iter_mut()
                        .zip(parents.par_chunks(size * *width))
                        .enumerate()
                        .with_max_len(8)
                        .for_each(fill)
                },
            );
            if let Some(ending) = ending {
                return ending;
            }
            std::mem::swap(ready, next);
            first = round.end;
        }
        Ok(None)
    }
}

/// The states that a search saw, numbered in order of their distance from the start.
pub struct Layers {
    store: Store,
    /// Where each complete layer starts, and then where the last of them ends.
    starts: Vec<usize>,
    batches: Vec<Batch>,
    work: u64,
    stops_at_win: bool,
}

/// Stands in for parent pointers: a state's parent is found again by expanding the one batch that produced it.
struct Batch {
    first_parent: u32,
    first_child: u32,
}

impl Layers {
    /// The greatest distance at which every state is known.
    pub fn deepest(&self) -> usize {
        self.starts.len() - 2
    }

    /// The states that take exactly `depth` moves to reach.
    pub fn layer(&self, depth: usize) -> Range<usize> {
        self.starts[depth]..self.starts[depth + 1]
    }

    /// The states of one layer.
    pub fn states_at(&self, depth: usize) -> impl Iterator<Item = &[u64]> {
        self.layer(depth).map(|index| self.state(index))
    }

    pub fn state(&self, index: usize) -> &[u64] {
        self.store.get(index)
    }

    pub fn find(&self, state: &[u64]) -> Option<usize> {
        self.store.find(state)
    }

    /// Rebuilds the moves that lead to a win. Each state was first found from its first parent by its first move, so
    /// this is the first route in move order.
    fn route<S: Space>(&self, space: &mut S, last: usize, winning_input: u8) -> Result<Vec<u8>, Stop> {
        let mut moves = vec![winning_input];
        let mut successors = Successors::default();
        let mut child = last;
        while child > 0 {
            let batch = self.batches.partition_point(|batch| batch.first_child as usize <= child) - 1;
            let mut parent = self.batches[batch].first_parent as usize;
            let input = loop {
                successors.clear();
                space.expand(self.state(parent), &mut successors)?;
                match successors.states(space.width()).find(|&(_, state)| state == self.state(child)) {
                    Some((edge, _)) => break edge.input,
                    None => parent += 1,
                }
            };
            moves.push(input);
            child = parent;
        }
        moves.reverse();
        Ok(moves)
    }
}
