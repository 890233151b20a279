//! An ice level as a state space.

use std::sync::{Arc, OnceLock};

use super::solver::LowerBounds;
use super::{Ending, Engine};
use crate::base::{Board, Dir};
use crate::games::ice::syntax::level::IceLevel;
use crate::search::{
    Edge, Layers, Limits, PrunedLayers, Pruning, Search, Searchable, Shortest, Space, Stop, Successors, breadth_first,
    pruned, reachable,
};

/// A level with its engine, which all the searches of it share.
pub struct PreparedLevel {
    pub level: Arc<IceLevel>,
    pub engine: Engine,
    /// The bounds on the moves left. Not every search needs them, so they are worked out on first use.
    lower_bounds: OnceLock<LowerBounds>,
}

/// The states that can be reached from `start`. `Words` is an array for the usual widths of a state, so that the
/// searches are specialised for each.
#[derive(Clone)]
pub struct IceSpace<Words> {
    prepared: Arc<PreparedLevel>,
    start: Words,
    /// The buffer that each successor is built in.
    next: Words,
}

/// Binds `$space` to the space that starts at a state, in the type that suits its width, and evaluates `$body`.
macro_rules! with_space {
    ($prepared:expr, $start:expr, |$space:ident| $body:expr) => {
        match *$start {
            [a] => with_space!(@bind $prepared, [a], $space, $body),
            [a, b] => with_space!(@bind $prepared, [a, b], $space, $body),
            [a, b, c] => with_space!(@bind $prepared, [a, b, c], $space, $body),
            ref wide => with_space!(@bind $prepared, wide.to_vec(), $space, $body),
        }
    };
    (@bind $prepared:expr, $words:expr, $space:ident, $body:expr) => {{
        let $space = IceSpace::new($prepared, $words);
        $body
    }};
}

impl PreparedLevel {
    pub fn new(level: Arc<IceLevel>) -> Arc<Self> {
        Arc::new(Self { engine: Engine::new(&level), level, lower_bounds: OnceLock::new() })
    }

    pub fn lower_bounds(&self) -> &LowerBounds {
        self.lower_bounds.get_or_init(|| LowerBounds::new(&self.level, &self.engine))
    }

    /// A lower bound on the moves that win from a state. Absent if it is proven that none do.
    #[inline]
    pub fn moves_left(&self, state: &[u64]) -> Option<u32> {
        self.lower_bounds().moves_left(self.engine.player(state), self.engine.is_open(state))
    }

    /// The space of the whole level.
    pub fn space(self: &Arc<Self>) -> Box<dyn Searchable> {
        self.space_from(self.engine.start())
    }

    /// The space of what is left of the level from some state on.
    pub fn space_from(self: &Arc<Self>, start: &[u64]) -> Box<dyn Searchable> {
        with_space!(self, start, |space| Box::new(space))
    }

    /// Searches for the first shortest solution, and keeps the states that were seen.
    pub fn breadth_first(self: &Arc<Self>, limits: &Limits) -> (Search, Layers) {
        with_space!(self, self.engine.start(), |space| breadth_first(&mut { space }, limits))
    }

    /// Searches for the length of the shortest solutions, and keeps the states that `pruning` did not rule out.
    pub fn pruned(self: &Arc<Self>, pruning: &impl Pruning, limits: &Limits) -> (Shortest, PrunedLayers) {
        with_space!(self, self.engine.start(), |space| pruned(&mut { space }, pruning, limits))
    }

    /// Visits every state that the limits allow. The flag is true if they left none out.
    pub fn reachable(self: &Arc<Self>, limits: &Limits) -> (Layers, bool) {
        with_space!(self, self.engine.start(), |space| reachable(&mut { space }, limits))
    }
}

impl<Words: Clone + AsRef<[u64]>> IceSpace<Words> {
    pub fn new(prepared: &Arc<PreparedLevel>, start: Words) -> Self {
        Self { prepared: prepared.clone(), next: start.clone(), start }
    }
}

impl<Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Send> Space for IceSpace<Words> {
    fn width(&self) -> usize {
        self.next.as_ref().len()
    }

    fn start(&self) -> Vec<u64> {
        self.start.as_ref().to_vec()
    }

    #[inline(always)]
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        let engine = &self.prepared.engine;
        let surroundings = engine.surroundings(state);
        for dir in Dir::ALL {
            let next = self.next.as_mut();
            next.copy_from_slice(state);
            match engine.slide(next, &surroundings, dir).ending {
                Ending::Stops => successors.push(Edge::of_move(dir as u8), next),
                Ending::Wins => successors.push_goal(Edge::of_move(dir as u8)),
                Ending::Blocked | Ending::Dies => {}
            }
        }
        Ok(())
    }

    fn is_dead(&mut self, state: &[u64]) -> bool {
        self.prepared.moves_left(state).is_none()
    }

    fn estimate(&mut self, state: &[u64]) -> u32 {
        self.prepared.moves_left(state).unwrap_or(u32::MAX)
    }

    fn estimate_is_lower_bound(&self) -> bool {
        true
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.prepared.engine.board(&self.prepared.level, state)
    }
}
