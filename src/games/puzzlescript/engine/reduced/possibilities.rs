//! What the relaxed game says can happen in a level, in terms of its rules, objects and cells.

use std::collections::BTreeSet;

use super::MOST_WORDS;
use super::relaxation::Relaxation;
use crate::base::{Grid, Object};
use crate::games::puzzlescript::engine::bitboard_engine::BitboardEngine;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::plan::Rule;

/// All that happens in any play, and perhaps more.
pub struct Possibilities {
    /// The numbers of the rules that may fire.
    pub rules: BTreeSet<usize>,
    /// The objects that may move, appear or vanish.
    pub objects: BTreeSet<Object>,
    /// For each cell, whether an object may enter or leave it.
    pub cells: Grid<bool>,
}

impl Possibilities {
    pub fn of<const N: usize>(engine: &BitboardEngine<N>) -> Self {
        let (plan, boards) = (&*engine.plan, &engine.boards);
        let relaxation = if const { N <= MOST_WORDS } { Relaxation::new(engine, u64::MAX) } else { None };
        let may_fire = |rule: &&Rule| {
            rule.matters() && relaxation.as_ref().is_none_or(|relaxation| relaxation.starts(boards, rule).is_some())
        };
        let may_change = |plane| relaxation.as_ref().map_or(boards.whole, |relaxation| relaxation.may_change(plane));
        let cells = (0..plan.changing).fold(Bits::EMPTY, |all, plane| all | may_change(plane));
        let changing = (0..plan.changing).filter(|&plane| !may_change(plane).is_empty());
        let height = boards.height;
        Self {
            rules: plan.rules().filter(may_fire).map(|rule| rule.source).collect(),
            objects: changing.map(|plane| plan.objects[plane]).collect(),
            cells: Grid::from_fn(boards.cells / height, height, |pos| cells.get(pos.x * height + pos.y)),
        }
    }
}
