//! A search for any solution, which does not get stuck where the estimate misleads.
//!
//! Several queues order the same states, and take turns. One trusts the estimate. The others prefer novel states: those
//! that have something which no state at that stage of the level has had, or few have. The ideas are best-first width
//! search, by Nir Lipovetzky and Hector Geffner, and count-based novelty, by Giacomo Rosa and Nir Lipovetzky.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::novelty::Novelty;
use super::store::{Store, hash};
use super::tree::Tree;
use super::{End, Limits, Search, Space, Stop, Successors};

/// A space that says more about its states than an estimate does.
pub trait Explorable: Space {
    /// Guesses how far a state is from a win, and fills `facts` with a bit for each thing that can be true of a state.
    fn outlook(&mut self, state: &[u64], facts: &mut Vec<u64>) -> Outlook;

    /// A state that stands for all those from which just the same can be reached. Absent if that is the state itself.
    fn representative(&mut self, state: &[u64]) -> Option<&[u64]>;
}

/// How far a state seems to be from a win.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// How many parts of the goal are not met.
    pub unmet: u32,
    /// How far the pieces are from where they are wanted.
    pub distance: u32,
    /// How far the player is from the next piece.
    pub approach: u32,
}

const QUEUES: usize = 3;

/// What it costs to queue a state, and later to take it out.
const WORK_TO_QUEUE: u64 = 600;

/// From the high bits down: a rank by novelty, what breaks its ties, and the state's number, so that the older wins.
type Entry = Reverse<u64>;

struct Explorer<'a> {
    space: &'a mut dyn Explorable,
    tree: Tree,
    queues: [BinaryHeap<Entry>; QUEUES],
    is_expanded: Vec<bool>,
    /// Those of the states that have been expanded.
    representatives: Store,
    novelty: Novelty,
    /// Those of the state that is being queued, and of the one that it came from.
    facts: Vec<u64>,
    parent_facts: Vec<u64>,
    work: u64,
}

/// Looks for any solution. It ends as exhausted only once every state has been expanded, or one that stands for it.
pub fn explore(space: &mut dyn Explorable, limits: &Limits) -> Search {
    let start = space.start();
    let mut facts = Vec::new();
    space.outlook(&start, &mut facts);
    let mut explorer = Explorer {
        space,
        tree: Tree::new(&start),
        queues: std::array::from_fn(|_| BinaryHeap::from([Reverse(0)])),
        is_expanded: vec![false],
        representatives: Store::new(start.len()),
        novelty: Novelty::new(facts),
        facts: Vec::new(),
        parent_facts: Vec::new(),
        work: 0,
    };
    let end = match explorer.run(limits) {
        Ok(Some(moves)) => End::Won { moves, is_shortest: false },
        Ok(None) => End::Exhausted,
        Err(stop) => End::Stopped { lower_bound: 1, stop },
    };
    Search { end, states: explorer.tree.store.len().min(limits.states.max(1)), work: explorer.work.min(limits.work) }
}

impl Explorer<'_> {
    fn run(&mut self, limits: &Limits) -> Result<Option<Vec<u8>>, Stop> {
        let width = self.space.width();
        let mut successors = Successors::default();
        for queue in (0..QUEUES).cycle() {
            // Every queue holds every state, so one that is empty shows that all have been expanded.
            let Some(parent) = self.pop(queue) else { break };
            successors.clear();
            if self.is_represented(parent) {
                limits.check_time()?;
                continue;
            }
            let expanded = self.space.expand(self.tree.store.get(parent), &mut successors);
            self.work += successors.work() + self.novelty.take_work();
            if let Some(&edge) = successors.goals().first() {
                return self.tree.route(self.space, self.tree.arrival(parent as u32, edge)).map(Some);
            }
            let more = successors.states(width).len();
            limits.check_work(self.work).and(expanded).and(limits.check_states(self.tree.store.len()))?;
            limits.check(self.tree.store.len(), self.bytes_with(more))?;
            self.tree.store.reserve(more, width);
            self.parent_facts.clear();
            for (edge, state) in successors.states(width) {
                if self.tree.store.insert(state, hash(state)).1 {
                    self.tree.arrivals.push(self.tree.arrival(parent as u32, edge));
                    self.push(state, parent);
                }
            }
        }
        Ok(None)
    }

    /// Takes the first state of a queue that has not been expanded.
    fn pop(&mut self, queue: usize) -> Option<usize> {
        let mut states = std::iter::from_fn(|| self.queues[queue].pop()).map(|Reverse(entry)| entry as u32 as usize);
        states.find(|&state| !std::mem::replace(&mut self.is_expanded[state], true))
    }

    /// Whether a state with the same representative has been expanded. If not, this one counts as that from now on.
    fn is_represented(&mut self, index: usize) -> bool {
        let Some(representative) = self.space.representative(self.tree.store.get(index)) else { return false };
        self.representatives.reserve(1, representative.len());
        !self.representatives.insert(representative, hash(representative)).1
    }

    /// Queues the state that was stored last.
    fn push(&mut self, state: &[u64], parent: usize) {
        let index = self.is_expanded.len();
        self.is_expanded.push(false);
        if self.parent_facts.is_empty() {
            self.space.outlook(self.tree.store.get(parent), &mut self.parent_facts);
        }
        let Outlook { unmet, distance, approach } = self.space.outlook(state, &mut self.facts);
        self.novelty.look_at(&self.facts, &self.parent_facts, unmet);
        // Only one queue uses the distances, so that the others are not misled along with it.
        let orders = [
            (0, distance + approach),
            (self.novelty.rarity(), self.tree.arrivals[index].cost),
            (self.novelty.width(), unmet),
        ];
        for (queue, (rank, tie_break)) in self.queues.iter_mut().zip(orders) {
            let tie_break = tie_break.min(u16::MAX.into());
            queue.push(Reverse(u64::from(rank) << 48 | u64::from(tie_break) << 32 | index as u64));
        }
        self.work += WORK_TO_QUEUE;
    }

    fn bytes_with(&self, more: usize) -> usize {
        let queued: usize = self.queues.iter().map(|queue| queue.len() * size_of::<Entry>()).sum();
        self.tree.bytes_with(more) + self.representatives.bytes_with(1) + self.novelty.bytes() + queued
    }
}
