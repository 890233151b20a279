//! Where the player can get to, and how soon.

use std::sync::Arc;

use crate::base::{Dir, Grid, Pos};
use crate::games::ice::engine::{Ending, PreparedLevel};
use crate::search::Limits;

#[derive(Clone, Debug)]
pub struct Reach {
    /// The first move on which the player can come to rest on each cell.
    pub first_stop: Grid<Option<u32>>,
    /// The first move that enters each cell, if only to cross it or die there.
    pub first_entry: Grid<Option<u32>>,
    /// The directions of the moves that win.
    pub winning: Vec<Dir>,
    /// How many moves deep the search went, or `None` if it saw every state.
    pub horizon: Option<usize>,
}

impl Reach {
    /// Searches up to `states` states to see where the player can get to.
    pub fn explore(prepared: &Arc<PreparedLevel>, states: usize) -> Self {
        let (layers, is_complete) = prepared.reachable(&Limits { bytes: 32 << 20, ..Limits::states(states) });
        let depths = 0..layers.deepest() + 1;
        let horizon = (!is_complete).then_some(depths.end);
        Self { horizon, ..Self::of(prepared, depths.map(|depth| layers.states_at(depth))) }
    }

    /// Goes through the states at each depth. Dominated states may be left out, since they add nothing.
    pub(super) fn of<'a, States: Iterator<Item = &'a [u64]>>(
        prepared: &PreparedLevel,
        layers: impl ExactSizeIterator<Item = States>,
    ) -> Self {
        let PreparedLevel { level, engine, .. } = prepared;
        let nowhere = level.grid.map(|_| None);
        let mut reach = Self { first_stop: nowhere.clone(), first_entry: nowhere, winning: Vec::new(), horizon: None };
        // The longest slide recorded so far from each cell in each direction, so that none is recorded twice.
        let mut longest_slide = level.grid.map(|_| [0; 4]);
        // Whether that slide went as far as any can.
        let mut is_whole = level.grid.map(|_| [false; 4]);
        let mut next = engine.start().to_vec();
        let layer_count = layers.len() as u32;
        for (depth, layer) in (0..).zip(layers) {
            for state in layer {
                let from = engine.pos(engine.player(state));
                reach.record_stop(from, depth);
                // Where the moves stop shows in the next layer, if there is one.
                if is_whole[from] == [true; 4] && depth + 1 < layer_count {
                    continue;
                }
                let surroundings = engine.surroundings(state);
                for dir in Dir::ALL {
                    next.copy_from_slice(state);
                    let slide = engine.slide(&mut next, &surroundings, dir);
                    let entry = engine.pos(slide.entry);
                    let length = from.manhattan(entry);
                    if length > longest_slide[from][dir as usize] {
                        longest_slide[from][dir as usize] = length;
                        reach.record_slide(from, dir, length, depth + 1);
                    }
                    is_whole[from][dir as usize] |=
                        level.is_wall(entry.step(dir)) || (length > 0 && !level.grid[entry].is_slippery());
                    if let Ending::Stops | Ending::Wins = slide.ending {
                        reach.record_stop(engine.pos(slide.end), depth + 1);
                    }
                    if slide.ending == Ending::Wins && !reach.winning.contains(&dir) {
                        reach.winning.push(dir);
                    }
                }
            }
        }
        reach.winning.sort_unstable();
        reach
    }

    fn record_stop(&mut self, pos: Pos, number: u32) {
        let first = self.first_stop[pos].get_or_insert(number);
        *first = number.min(*first);
    }

    fn record_slide(&mut self, from: Pos, dir: Dir, length: usize, number: u32) {
        for pos in std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir))).take(length) {
            self.first_entry[pos].get_or_insert(number);
        }
    }

    pub fn stops(&self) -> impl Iterator<Item = Pos> {
        self.first_stop.iter().filter(|(_, first)| first.is_some()).map(|(pos, _)| pos)
    }
}
