//! A level as a state space.
//!
//! A cell holds at most one object of a layer, so a state stores the number of that object, a plane for each bit.

use super::bitboard_engine::{BitboardEngine, copy};
use super::bits::Bits;
use super::plan::digits;
use super::{Ending, Engine};
use crate::base::Board;
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::search::{Edge, Space, Stop, Successors};

/// Buffers that are kept, so that a search allocates nothing for a turn.
#[derive(Clone, Default)]
pub struct Scratch {
    pub state: Vec<u64>,
    pub places: Vec<crate::base::Pos>,
}

/// What it costs the search to look up and store a state: a cache miss, and the hashing and copying of each word.
const WORK_TO_STORE: usize = 300;
const WORK_A_STORED_WORD: usize = 20;

impl<const N: usize> BitboardEngine<N> {
    /// Whether a rule can go back to a checkpoint. Then the checkpoint is part of the state.
    fn remembers_checkpoint(&self) -> bool {
        self.plan.commands.has(Commands::CHECKPOINT) && self.plan.commands.has(Commands::RESTART)
    }

    #[inline]
    fn words(&self) -> usize {
        if N <= 2 { N } else { self.boards.cells.div_ceil(64) }
    }

    #[inline]
    pub fn pack(&mut self) {
        let (words, boards) = (self.words(), 1 + usize::from(self.remembers_checkpoint()));
        self.boards.charge_planes(boards * self.plan.packing_cost);
        let state = &mut self.scratch.state;
        state.clear();
        for board in [&self.boards.planes, &self.restart_point].into_iter().take(boards) {
            for planes in &self.plan.packed_planes {
                state.extend_from_slice(&planes.iter().fold(Bits::EMPTY, |all, &plane| all | board[plane]).0[..words]);
            }
        }
        if state.is_empty() {
            state.push(0);
        }
    }

    #[inline]
    pub fn unpack(&mut self, mut state: &[u64]) {
        let (words, boards) = (self.words(), 1 + usize::from(self.remembers_checkpoint()));
        self.boards.charge_planes(boards * self.plan.packing_cost);
        for board in [&mut self.boards.planes, &mut self.restart_point].into_iter().take(boards) {
            for planes in &self.plan.changing_layers {
                planes.iter().for_each(|&plane| board[plane] = self.boards.whole);
                for digit in 0..digits(planes.len()) {
                    let mut bits = Bits::EMPTY;
                    bits.0[..words].copy_from_slice(&state[..words]);
                    state = &state[words..];
                    for (number, &plane) in (1_usize..).zip(planes) {
                        board[plane] = board[plane] & if number >> digit & 1 != 0 { bits } else { !bits };
                    }
                }
            }
        }
    }

    /// Tries each input from a state, and goes back to that state after each.
    #[inline]
    fn try_inputs(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        self.unpack(state);
        self.boards.summarise(&self.plan);
        let summary = self.boards.summary;
        let remembers = self.remembers_checkpoint();
        copy(&mut self.base[0], &self.boards.planes);
        if remembers {
            copy(&mut self.base[1], &self.restart_point);
        }
        for &input in self.inputs {
            match self.press(Some(input)) {
                Ending::Wins => successors.push_goal(Edge::of_move(input as u8)),
                Ending::Runaway => return Err(self.stop_reason()),
                Ending::Cycles => {}
                Ending::Rests if !remembers && !self.differs_from(&self.base[0]) => continue,
                Ending::Rests => {
                    self.pack();
                    self.boards.fuel.charge(WORK_TO_STORE + WORK_A_STORED_WORD * state.len());
                    successors.push(Edge::of_move(input as u8), &self.scratch.state);
                }
            }
            copy(&mut self.boards.planes, &self.base[0]);
            self.boards.summary = summary;
            if remembers {
                copy(&mut self.restart_point, &self.base[1]);
            }
        }
        Ok(())
    }
}

impl<const N: usize> Space for BitboardEngine<N> {
    fn width(&self) -> usize {
        self.start.len()
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    /// The work that it reports includes that of the estimates since the last expansion.
    #[inline(never)]
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        let expanded = self.try_inputs(state, successors);
        successors.add_work(self.boards.fuel.take_work());
        expanded
    }

    fn is_dead(&mut self, _: &[u64]) -> bool {
        !self.plan.can_be_won()
    }

    #[inline(never)]
    fn estimate(&mut self, state: &[u64]) -> u32 {
        self.unpack(state);
        self.distance_to_win()
    }

    fn estimate_is_lower_bound(&self) -> bool {
        false
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.unpack(state);
        self.current_board()
    }
}
