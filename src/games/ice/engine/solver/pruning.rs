//! What rules out a state of an ice level: a bound on the moves left, or an earlier state that is at least as good.

use super::lower_bounds::LowerBounds;
use super::rock_bounds::{RockBounds, rounded_down};
use crate::games::ice::engine::{Engine, PreparedLevel};
use crate::search::{Dominance, Pruning};

/// What a search does with the states from which the goal is proven to be out of reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DeadStates {
    Skipped,
    /// They get a greater bound than any other state, so a search that wins seldom comes to them.
    Last,
}

/// The bounds of one level, and the parts of its states that dominance compares.
pub struct IcePruning<'a> {
    engine: &'a Engine,
    lower_bounds: &'a LowerBounds,
    rock_bounds: Option<RockBounds>,
    dead_states: DeadStates,
    hole_bits: Vec<u64>,
    resource_bits: Vec<u64>,
}

impl<'a> IcePruning<'a> {
    pub fn new(prepared: &'a PreparedLevel, rock_bounds: Option<RockBounds>, dead_states: DeadStates) -> Self {
        let layout = &prepared.engine.layout;
        Self {
            engine: &prepared.engine,
            lower_bounds: prepared.lower_bounds(),
            rock_bounds,
            dead_states,
            hole_bits: layout.mask_of(&layout.holes),
            resource_bits: layout.mask_of(layout.holes.iter().chain([&layout.landings, &layout.is_open])),
        }
    }

    #[inline(always)]
    fn greatest_bound(&self, state: &[u64]) -> Option<u8> {
        let player = self.engine.player(state);
        let bound = rounded_down(self.lower_bounds.moves_left(player, self.engine.is_open(state))?);
        let Some(rock_bounds) = &self.rock_bounds else { return Some(bound) };
        Some(bound.max(rock_bounds.moves_left(player, self.engine.rocks(state))?))
    }
}

impl Pruning for IcePruning<'_> {
    #[inline(always)]
    fn moves_left(&self, state: &[u64]) -> Option<u8> {
        self.greatest_bound(state).or((self.dead_states == DeadStates::Last).then_some(u8::MAX))
    }
}

impl Dominance for IcePruning<'_> {
    fn resource_bits(&self) -> &[u64] {
        &self.resource_bits
    }

    /// Holes, lost health and a closed barrier can only kill. They never change where a move ends otherwise.
    #[inline(always)]
    fn dominates(&self, state: &[u64], other: &[u64]) -> bool {
        let layout = &self.engine.layout;
        state.iter().zip(other).zip(&self.hole_bits).all(|((state, other), holes)| state & !other & holes == 0)
            && layout.landings.get(state) <= layout.landings.get(other)
            && layout.is_open.get(state) >= layout.is_open.get(other)
    }
}
