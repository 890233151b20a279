//! A level's state space with less in it: dead states are left out, and a walk is part of the move that follows it.
//!
//! `relaxation.rs` bounds what can be where, and `pieces.rs` works out from that where each kind of piece can travel.
//! `dead.rs` turns this into counts that every winnable state must meet. `outlook.rs` and `subgoals.rs` turn it into
//! distances, which only order the search. `walks.rs` finds the cells where no rule notices the player.

mod dead;
mod marked;
mod outlook;
mod pieces;
mod possibilities;
mod relaxation;
mod subgoals;
mod walks;

use std::sync::Arc;

pub use self::marked::Marked;
pub use self::possibilities::Possibilities;

use self::dead::DeadTest;
use self::outlook::Guide;
use self::relaxation::Relaxation;
use self::walks::Walks;
use super::Engine;
use super::bitboard_engine::BitboardEngine;
use super::bits::Bits;
use super::space::Effect;
use crate::base::Board;
use crate::search::{Edge, Explorable, Outlook, Searchable, Space, Stop, Successors};

/// Where fewer cells can be walked on, finding the walks costs more than playing each step.
const FEWEST_WALKABLE_CELLS: usize = 8;
/// A board with more words in a plane is only ordered by straight lines. Its relaxation would not end in time, and its
/// sets of cells would take too much of the stack.
const MOST_WORDS: usize = 128;

/// A reduced space, whatever the size of its board.
pub trait ReducedSpace: Explorable + Searchable {
    /// The engine that plays its moves.
    fn engine(&mut self) -> &mut dyn Engine;

    /// Makes each edge a walk and the move after it, where the level has walks, or else a single move again.
    fn set_walking(&mut self, is_wanted: bool);

    fn set_start(&mut self, state: &[u64]);
}

#[derive(Clone)]
pub struct Reduced<const N: usize> {
    engine: BitboardEngine<N>,
    dead_test: Option<DeadTest<N>>,
    guide: Guide<N>,
    is_walking: bool,
    /// The state that is the engine's base board, its walks, and the cells that they reach in each number of steps.
    loaded: Vec<u64>,
    walks: Option<Arc<Walks<N>>>,
    layers: Vec<Bits<N>>,
}

impl<const N: usize> Reduced<N> {
    /// Takes an engine that is prepared for a search. `may_prune` says that no restart leads out of a dead state.
    pub fn new(engine: BitboardEngine<N>, may_prune: bool, most_work: u64) -> Self {
        let (plan, boards) = (&*engine.plan, &engine.boards);
        let relaxation = if const { N <= MOST_WORDS } { Relaxation::new(&engine, most_work) } else { None };
        let dead_test = relaxation.as_ref().filter(|_| may_prune).map(|found| DeadTest::new(plan, boards, found));
        let guide = Guide::new(plan, boards, relaxation.as_ref());
        Self { engine, dead_test, guide, is_walking: false, loaded: Vec::new(), walks: None, layers: Vec::new() }
    }

    /// Makes a state the base board, and finds its walks.
    fn load(&mut self, state: &[u64]) {
        if self.is_walking && self.loaded == state {
            return self.engine.return_to_base();
        }
        self.engine.load(state);
        self.walks = None;
        if const { N <= MOST_WORDS } && self.is_walking {
            state.clone_into(&mut self.loaded);
            self.walks = Walks::new(&mut self.engine).map(Arc::new);
            self.walks.iter().for_each(|walks| walks.spread(&self.engine.boards, &mut self.layers));
        }
    }

    /// Calls `visit` with each edge of the base board and the cell that its walk ends on, while the engine shows the
    /// board that the edge leads to. It stops when `visit` returns true.
    fn for_each_edge(&mut self, mut visit: impl FnMut(&mut Self, Edge, Effect, usize) -> bool) -> Result<(), Stop> {
        let Some(walks) = self.walks.clone() else {
            for index in 0..self.engine.input_numbers.len() {
                let input = self.engine.input_numbers[index];
                if let Some(effect) = self.engine.try_input(input)? {
                    let is_done = visit(self, Edge::of_move(input), effect, 0);
                    self.engine.return_to_base();
                    if is_done {
                        break;
                    }
                }
            }
            return Ok(());
        };
        for steps in 0..self.layers.len() {
            for index in 0..self.engine.input_numbers.len() {
                let input = self.engine.input_numbers[index];
                let events = self.layers[steps] & walks.events(self.engine.plan.inputs.all[usize::from(input)]);
                for cell in events.cells() {
                    self.engine.base[0][walks.player] = Bits::of(cell);
                    self.engine.return_to_base();
                    if let Some(effect) = self.engine.try_input(input)?
                        && visit(self, Edge { input, cost: steps as u16 + 1 }, effect, cell)
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn is_board_dead(&mut self) -> bool {
        self.dead_test.as_mut().is_some_and(|test| test.is_dead(&self.engine.plan, &self.engine.boards))
    }
}

impl<const N: usize> ReducedSpace for Reduced<N> {
    fn engine(&mut self) -> &mut dyn Engine {
        self.loaded.clear();
        &mut self.engine
    }

    fn set_walking(&mut self, is_wanted: bool) {
        self.loaded.clear();
        self.is_walking = is_wanted;
        self.load(&self.start());
        self.is_walking = self.walks.as_ref().is_some_and(|walks| walks.extent() >= FEWEST_WALKABLE_CELLS);
    }

    fn set_start(&mut self, state: &[u64]) {
        state.clone_into(&mut self.engine.start);
    }
}

impl<const N: usize> Space for Reduced<N> {
    fn width(&self) -> usize {
        self.engine.width()
    }

    fn start(&self) -> Vec<u64> {
        self.engine.start()
    }

    #[inline(never)]
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        self.load(state);
        let expanded = self.for_each_edge(|space, edge, effect, _| {
            match effect {
                Effect::Wins => successors.push_goal(edge),
                Effect::Changes if space.is_board_dead() => {}
                Effect::Changes => space.engine.push_successor(edge, successors),
            }
            false
        });
        successors.add_work(self.engine.boards.fuel.take_work());
        expanded
    }

    fn write_moves(&mut self, from: &[u64], edge: Edge, to: Option<&[u64]>, moves: &mut Vec<u8>) -> Result<(), Stop> {
        if edge.cost > 1 {
            self.load(from);
            self.for_each_edge(|space, found, effect, cell| {
                space.engine.pack();
                let is_it = found == edge && to == (effect == Effect::Changes).then_some(&space.engine.scratch.state);
                if let Some(walks) = space.walks.as_ref().filter(|_| is_it) {
                    let path = walks.path(&space.engine.boards, &space.layers[..edge.cost.into()], cell);
                    moves.extend(path.into_iter().map(|dir| dir as u8));
                }
                is_it
            })?;
            self.engine.boards.fuel.take_work();
        }
        moves.push(edge.input);
        Ok(())
    }

    fn has_unit_costs(&self) -> bool {
        !self.is_walking
    }

    /// Dead states are left out as they are met, so a search holds none.
    fn is_dead(&mut self, _: &[u64]) -> bool {
        false
    }

    /// The guide's distances can be too high, so a search for the shortest solution gets no help.
    fn estimate(&mut self, _: &[u64]) -> u32 {
        1
    }

    fn estimate_is_lower_bound(&self) -> bool {
        true
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.engine().board(state)
    }
}

impl<const N: usize> Explorable for Reduced<N> {
    fn outlook(&mut self, state: &[u64], facts: &mut Vec<u64>) -> Outlook {
        self.engine.unpack(state);
        facts.clear();
        let words = self.engine.words();
        self.engine.changing().iter().for_each(|plane| facts.extend_from_slice(&plane.0[..words]));
        let outlook = self.guide.outlook(&self.engine.plan, &self.engine.boards);
        if self.is_walking { Outlook { approach: outlook.approach.min(1), ..outlook } } else { outlook }
    }

    /// The same board with the player on the first cell that it can walk to.
    fn representative(&mut self, state: &[u64]) -> Option<&[u64]> {
        if !self.is_walking {
            return None;
        }
        self.load(state);
        let player = self.walks.as_ref()?.player;
        let first = self.layers.iter().fold(Bits::EMPTY, |all, &layer| all | layer).cells().next()?;
        self.engine.boards.planes[player] = Bits::of(first);
        self.engine.pack();
        Some(&self.engine.scratch.state)
    }
}
