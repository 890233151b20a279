//! The states that a pruned search has yet to look up, in one queue for each total.
//!
//! All queues take their batches from one pool, so a batch that has been looked up makes room for another. The allocator
//! also gives one large block back to the system more surely than many small ones.

use std::collections::VecDeque;

/// How many waiting states are looked up together.
pub const BATCH_STATES: usize = 128;

/// Some states that have the same total.
#[derive(Default)]
pub struct Batch {
    pub words: Vec<u64>,
    /// The bound of each state, which gives its depth in less room.
    pub moves_left: Vec<u8>,
}

pub struct Waiting {
    width: usize,
    by_total: Vec<Queue>,
    /// Room for [`BATCH_STATES`] states at each place.
    pool: Batch,
    /// The places in the pool that no queue has.
    free: Vec<usize>,
}

#[derive(Default)]
struct Queue {
    /// Its places in the pool, oldest first.
    places: VecDeque<usize>,
    /// How many more states fit in the last place.
    room: usize,
}

impl Waiting {
    /// Makes empty queues for states of `width` words.
    pub fn new(width: usize) -> Self {
        Self { width, by_total: Vec::new(), pool: Batch::default(), free: Vec::new() }
    }

    /// One more than the greatest total that a state has had.
    pub fn total_count(&self) -> usize {
        self.by_total.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.pool.words.as_slice()) + self.pool.moves_left.len()
    }

    #[inline(always)]
    pub fn push(&mut self, total: usize, state: &[u64], moves_left: u8) {
        if self.by_total.get(total).is_none_or(|queue| queue.room == 0) {
            self.make_room(total);
        }
        let queue = &mut self.by_total[total];
        let index = (queue.places[queue.places.len() - 1] + 1) * BATCH_STATES - queue.room;
        queue.room -= 1;
        self.pool.words[index * state.len()..][..state.len()].copy_from_slice(state);
        self.pool.moves_left[index] = moves_left;
    }

    #[cold]
    fn make_room(&mut self, total: usize) {
        let place = self.free.pop().unwrap_or_else(|| {
            let states = self.pool.moves_left.len();
            self.pool.moves_left.resize(states + BATCH_STATES, 0);
            self.pool.words.resize((states + BATCH_STATES) * self.width, 0);
            states / BATCH_STATES
        });
        self.by_total.resize_with(self.by_total.len().max(total + 1), Queue::default);
        let queue = &mut self.by_total[total];
        queue.places.push_back(place);
        queue.room = BATCH_STATES;
    }

    /// Moves the oldest states that have a total into `batch`. Returns false if there are none.
    pub fn pop(&mut self, total: usize, batch: &mut Batch) -> bool {
        let queue = &mut self.by_total[total];
        let Some(place) = queue.places.pop_front() else { return false };
        let unused = if queue.places.is_empty() { std::mem::take(&mut queue.room) } else { 0 };
        let (first, end) = (place * BATCH_STATES, (place + 1) * BATCH_STATES - unused);
        self.pool.words[first * self.width..end * self.width].clone_into(&mut batch.words);
        self.pool.moves_left[first..end].clone_into(&mut batch.moves_left);
        self.free.push(place);
        true
    }
}
