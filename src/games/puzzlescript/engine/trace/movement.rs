//! Records which objects move, and what blocks the others.

use super::{Blocker, Movement, StepKind};
use crate::base::{Dir, Object};
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{MovingLayer, Plan};

impl<const N: usize> Bitboards<N> {
    /// Does what [`Self::resolve`] does, and records it.
    #[inline(never)]
    pub fn resolve_traced(&mut self, plan: &Plan) -> u32 {
        let mut movements = Vec::new();
        let failed = self.resolve_by(plan, |boards: &mut Self, layer: &MovingLayer| {
            let mut tries = Vec::new();
            for direction in Dir::ALL {
                let cells = boards.planes[layer.motions + direction as usize].cells();
                tries.extend(cells.filter_map(|cell| Some((cell, direction, boards.object_in(plan, layer, cell)?))));
            }
            let blocked = boards.advance(plan, layer);
            movements.extend(tries.into_iter().map(|(cell, direction, object)| Movement {
                object,
                from: boards.pos(cell),
                direction,
                blocker: blocked.get(cell).then(|| boards.blocker(plan, layer, cell, direction)),
            }));
            blocked
        });
        movements.sort_by_key(|movement| movement.from);
        self.record(plan, StepKind::Movement(movements));
        failed
    }

    fn blocker(&self, plan: &Plan, layer: &MovingLayer, cell: usize, direction: Dir) -> Blocker {
        let target = self.sides[direction as usize].0.get(cell).then(|| self.ahead(cell, direction, 1));
        target.and_then(|target| self.object_in(plan, layer, target)).map_or(Blocker::Edge, Blocker::Object)
    }

    fn object_in(&self, plan: &Plan, layer: &MovingLayer, cell: usize) -> Option<Object> {
        Some(plan.objects[*layer.layer_objects.iter().find(|&&plane| self.planes[plane].get(cell))?])
    }
}
