//! Gives the player its input, and moves whatever can move.

use super::bits::Bits;
use super::boards::Bitboards;
use super::plan::{MovingLayer, Plan};
use crate::games::puzzlescript::syntax::pattern::Motion;

impl<const N: usize> Bitboards<N> {
    #[inline]
    pub fn apply_input(&mut self, plan: &Plan, players: &Bits<N>, input: Motion) {
        for &(part, motions) in &plan.player_parts {
            let plane = motions + input as usize;
            self.planes[plane] = self.planes[plane] | (self.planes[part] & *players);
            self.summary |= plan.summary(plane);
        }
    }

    /// Moves objects until all that are left are blocked, and then clears every movement. Returns a bit for each rigid
    /// group that was blocked.
    #[inline]
    pub fn resolve(&mut self, plan: &Plan) -> u32 {
        self.resolve_by(
            plan,
            #[inline(always)]
            |boards, moving_layer| boards.advance(plan, moving_layer),
        )
    }

    /// As [`Self::resolve`], with a function that does what [`Self::advance`] does.
    #[inline(always)]
    pub fn resolve_by(&mut self, plan: &Plan, mut advance: impl FnMut(&mut Self, &MovingLayer) -> Bits<N>) -> u32 {
        let mut failed = 0;
        let mut counted = Bits::<N>::EMPTY;
        for moving_layer in &plan.moving_layers {
            if moving_layer.summary & self.summary == 0 {
                continue;
            }
            let blocked = advance(self, moving_layer);
            self.planes[moving_layer.motions..][..Motion::ALL.len()].fill(Bits::EMPTY);
            if plan.is_rigid {
                // In each cell only the lowest layer's failure counts.
                for cell in blocked.cells() {
                    let group = self.rigid_marks[cell * plan.layers + moving_layer.layer];
                    if group > 0 && counted.set(cell, true) {
                        failed |= 1 << group;
                    }
                }
            }
        }
        self.summary &= u64::MAX as u128;
        if plan.is_rigid {
            self.fuel.charge(self.rigid_marks.len() / 8);
            self.rigid_marks.fill(0);
        }
        failed
    }

    /// Moves the objects of one layer, and returns the cells whose objects are blocked. Where two want the same cell,
    /// the first in the order of the cells gets it.
    #[inline(always)]
    pub fn advance(&mut self, plan: &Plan, moving_layer: &MovingLayer) -> Bits<N> {
        let motions = &self.planes[moving_layer.motions..][..4];
        let [up, down, left, right] = [motions[0], motions[1], motions[2], motions[3]];
        let (onward, sideways) = (down | right, left | right);
        let mut pending = up | down | sideways;
        let objects = moving_layer.layer_objects.as_slice();
        let mut occupied = objects.iter().fold(Bits::EMPTY, |all, &plane| all | self.planes[plane]);
        loop {
            let planes = &mut self.planes[..plan.changing];
            let mut has_moved = false;
            let mut tries = 0;
            for cell in { pending }.cells() {
                tries += 1;
                let (side, stride) = &self.sides[2 * usize::from(sideways.get(cell)) + usize::from(onward.get(cell))];
                let target = cell.wrapping_add_signed(*stride);
                if !side.get(cell) || occupied.get(target) {
                    continue;
                }
                pending.set(cell, false);
                has_moved = true;
                for &plane in objects {
                    // The objects that never change come last, and stay where they are.
                    let Some(plane) = planes.get_mut(plane) else { break };
                    if plane.get(cell) {
                        plane.set(cell, false);
                        plane.set(target, true);
                        occupied.set(cell, false);
                        occupied.set(target, true);
                    }
                }
            }
            self.charge_planes(16 + objects.len());
            self.charge_cells(tries * (2 + objects.len()));
            if !has_moved || pending.is_empty() {
                return pending;
            }
        }
    }

    /// Whether anything may be about to move.
    #[inline]
    pub fn has_movements(&self) -> bool {
        self.summary >> 64 != 0
    }

    /// Forgets the movements that a late rule left for the next turn.
    #[inline]
    pub fn clear_movements(&mut self, plan: &Plan) {
        if self.has_movements() {
            self.planes[plan.objects.len()..].fill(Bits::EMPTY);
            self.summary &= u64::MAX as u128;
        }
    }
}
