//! Where the player can get to, and how soon.

use std::sync::Arc;

use crate::base::{Dir, Grid, Pos};
use crate::games::ice::engine::{Ending, Engine, PreparedLevel};
use crate::games::ice::syntax::level::IceLevel;
use crate::search::{Layers, Limits};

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
        Self::of(&prepared.level, &prepared.engine, &layers, is_complete)
    }

    pub(super) fn of(level: &IceLevel, engine: &Engine, layers: &Layers, is_complete: bool) -> Self {
        let nowhere = level.grid.map(|_| None);
        let horizon = (!is_complete).then(|| layers.deepest() + 1);
        let mut reach = Self { first_stop: nowhere.clone(), first_entry: nowhere, winning: Vec::new(), horizon };
        reach.first_stop[level.start] = Some(0);
        // The longest slide recorded so far from each cell in each direction, so that none is recorded twice.
        let mut longest_slide = level.grid.map(|_| [0; 4]);
        let mut next = engine.start().to_vec();
        for depth in 0..=layers.deepest() {
            for state in layers.layer(depth).map(|index| layers.state(index)) {
                let from = engine.pos(engine.player(state));
                let surroundings = engine.surroundings(state);
                for dir in Dir::ALL {
                    next.copy_from_slice(state);
                    let slide = engine.slide(&mut next, &surroundings, dir);
                    let number = depth as u32 + 1;
                    let length = from.manhattan(engine.pos(slide.entry));
                    if length > longest_slide[from][dir as usize] {
                        longest_slide[from][dir as usize] = length;
                        reach.record_slide(from, dir, length, number);
                    }
                    if let Ending::Stops | Ending::Wins = slide.ending {
                        reach.first_stop[engine.pos(slide.end)].get_or_insert(number);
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

    fn record_slide(&mut self, from: Pos, dir: Dir, length: usize, number: u32) {
        for pos in std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir))).take(length) {
            self.first_entry[pos].get_or_insert(number);
        }
    }

    pub fn stops(&self) -> impl Iterator<Item = Pos> {
        self.first_stop.iter().filter(|(_, first)| first.is_some()).map(|(pos, _)| pos)
    }
}
