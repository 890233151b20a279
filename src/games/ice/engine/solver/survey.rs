//! Chooses how to search a level for all of its shortest solutions, and keeps what the search saw.

use std::sync::Arc;

use super::paths::Paths;
use super::pruning::{DeadStates, IcePruning};
use super::reach::Reach;
use super::rock_bounds::RockBounds;
use crate::games::ice::engine::PreparedLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::search::{End, Layers, Limits, PrunedLayers, Shortest, Stop};

/// A level with no more states than this is not worth pruning.
const FEW_STATES: usize = 256;
/// A search gets one more state before it is pruned for each so many bytes of [`RockBounds`], which take time to fill.
const BYTES_A_STATE: usize = 64;
/// The largest [`RockBounds`] that are worked out. They are enough for an open grid of 45 cells a side.
const MOST_BYTES: usize = 4 << 20;

/// A search of a level that has ended.
pub struct Survey {
    pub shortest: Shortest,
    /// How many states were stored.
    pub states: usize,
    /// The layers of the plain search, which are only the first few if a pruned search followed.
    plain: Layers,
    pruned: Option<PrunedLayers>,
}

impl Survey {
    /// Searches breadth-first, and leaves no state out.
    pub fn plain(prepared: &Arc<PreparedLevel>, limits: &Limits) -> Self {
        let (search, plain) = prepared.breadth_first(limits);
        let shortest = match search.end {
            End::Won { moves, .. } => Shortest::Exactly(moves.len()),
            End::Exhausted => Shortest::Unsolvable,
            End::Stopped { lower_bound, stop } => Shortest::AtLeast(lower_bound, stop),
        };
        Self { shortest, states: search.states, plain, pruned: None }
    }

    /// Searches breadth-first for as long as that is cheaper than working out bounds, and then starts again with them.
    pub fn pruned(prepared: &Arc<PreparedLevel>, dead_states: DeadStates, limits: &Limits) -> Self {
        let PreparedLevel { level, engine, .. } = &**prepared;
        let table_bytes = level.has(Tile::Rock).then(|| RockBounds::bytes(level));
        let table_bytes = table_bytes.filter(|&bytes| bytes <= MOST_BYTES.min(limits.bytes / 4));
        let states = FEW_STATES + table_bytes.unwrap_or(0) / BYTES_A_STATE;
        if states >= limits.states {
            return Self::plain(prepared, limits);
        }
        let first = Self::plain(prepared, &Limits { states, ..limits.clone() });
        let Shortest::AtLeast(proven, Stop::States) = first.shortest else { return first };
        let rock_bounds = match table_bytes.map(|_| RockBounds::new(level, engine, limits)).transpose() {
            Ok(rock_bounds) => rock_bounds,
            Err(stop) => return Self { shortest: Shortest::AtLeast(proven, stop), ..first },
        };
        let beside_table = Limits { bytes: limits.bytes - table_bytes.unwrap_or(0), ..limits.clone() };
        let (shortest, layers) = prepared.pruned(&IcePruning::new(prepared, rock_bounds, dead_states), &beside_table);
        let states = (first.states + layers.state_count()).min(limits.states);
        let second = Self { shortest, states, plain: first.plain, pruned: Some(layers) }.with_lower_bound(proven);
        let Shortest::AtLeast(proven, Stop::Memory) = second.shortest else { return second };
        // A plain search takes less memory for each state, so it may still fit if little was pruned.
        drop(second);
        Self::plain(prepared, limits).with_lower_bound(proven)
    }

    /// Adds what an earlier search has proven about the length.
    fn with_lower_bound(mut self, proven: usize) -> Self {
        if let Shortest::AtLeast(lower_bound, _) = &mut self.shortest {
            *lower_bound = proven.max(*lower_bound);
        }
        self
    }

    /// The shortest solutions, if the search won in `length` moves.
    pub fn paths<'a>(
        &self,
        prepared: &'a Arc<PreparedLevel>,
        length: usize,
        limits: &Limits,
    ) -> Result<Paths<'a>, Stop> {
        match &self.pruned {
            Some(pruned) => Paths::trace(prepared, |depth| pruned.states_at(depth), length, limits),
            None => Paths::trace(prepared, |depth| self.plain.states_at(depth), length, limits),
        }
    }

    /// Where the player can get to, if the search found no win and did not skip the dead states.
    pub fn reach(&self, prepared: &PreparedLevel) -> Reach {
        match &self.pruned {
            Some(pruned) => Reach::of(prepared, (0..pruned.layer_count()).map(|depth| pruned.states_at(depth))),
            None => Reach::of(prepared, (0..self.plain.deepest() + 1).map(|depth| self.plain.states_at(depth))),
        }
    }

    /// Frees all but the layers of the plain search.
    pub fn into_plain_layers(self) -> Layers {
        self.plain
    }
}
